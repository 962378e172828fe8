package io.github.w3cs.inspect;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.inspect.describe.Commands;
import io.github.w3cs.inspect.describe.StateItem;
import io.github.w3cs.inspect.replay.Meshes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks two frames side by side, up to the first thing that has a name and differs. */
final class FrameMatcher {
    private static final String ABSENT = "absent";

    private final Frame first;
    private final Frame second;
    private final Tolerance tolerance;
    private int number;

    FrameMatcher(Frame first, Frame second, Tolerance tolerance) {
        this.first = first;
        this.second = second;
        this.tolerance = tolerance;
    }

    @Nullable
    Divergence find() {
        Divergence found =
                differs("the size", first.width() + "x" + first.height(), second.width() + "x" + second.height());
        int count = Math.max(first.commands().size(), second.commands().size());
        while (found == null && number < count) {
            Command a = commandOf(first);
            Command b = commandOf(second);
            number++;
            if (a == null || b == null || a.getClass() != b.getClass()) {
                found = differs("the command", title(a), title(b));
            } else if (!a.equals(b)) {
                found = between(a, b);
            }
        }
        return found;
    }

    private @Nullable Command commandOf(Frame frame) {
        return number < frame.commands().size() ? frame.commands().get(number) : null;
    }

    private static String title(@Nullable Command command) {
        return command == null ? ABSENT : Commands.kind(command) + " (" + Commands.summary(command) + ")";
    }

    private @Nullable Divergence between(Command a, Command b) {
        Divergence found = arguments(Commands.arguments(a), Commands.arguments(b));
        if (found == null && !a.state().equals(b.state())) {
            for (StateItem item : StateItem.of(first, a, b.state())) {
                if (!item.in(a.state()).equals(item.in(b.state()))) {
                    return differs(item.fullName(), item.in(a.state()), item.in(b.state()));
                }
            }
        }
        return found == null && a instanceof Draw x && b instanceof Draw y ? geometry(x, y) : found;
    }

    private @Nullable Divergence arguments(Map<String, Object> a, Map<String, Object> b) {
        Set<String> names = new LinkedHashSet<>(a.keySet());
        names.addAll(b.keySet());
        for (String name : names) {
            if (!Objects.equals(a.get(name), b.get(name))) {
                return differs(name, a.getOrDefault(name, ABSENT), b.getOrDefault(name, ABSENT));
            }
        }
        return null;
    }

    private @Nullable Divergence geometry(Draw a, Draw b) {
        for (int element = 0; element < a.elementCount(); element++) {
            if (a.vertexAt(element) != b.vertexAt(element)) {
                return differs("index " + element, a.vertexAt(element), b.vertexAt(element));
            }
        }
        if (tolerance.difference(alone(a), alone(a.withVertices(b.vertices()))).isEmpty()) {
            return null;
        }
        return widestGap(a, b);
    }

    private Frame alone(Draw draw) {
        return new Frame(1, first.width(), first.height(), List.of(draw));
    }

    /** Where a codec has rounded nearly every number, the first that differs says nothing, so this takes the worst. */
    private @Nullable Divergence widestGap(Draw a, Draw b) {
        Divergence found = null;
        double widest = 0;
        for (VertexElement element : a.layout().elements()) {
            for (int i = 0; i < a.vertexCount() * element.type().components(); i++) {
                int vertex = i / element.type().components();
                int component = i % element.type().components();
                float x = Meshes.read(a, vertex, element, component);
                float y = Meshes.read(b, vertex, element, component);
                double gap = Float.isNaN(x) != Float.isNaN(y) ? Double.POSITIVE_INFINITY : Math.abs((double) x - y);
                if (gap > widest) {
                    widest = gap;
                    found = differs(
                            "vertex " + vertex + " " + element.usage().name() + element.index() + "."
                                    + "xyzw".charAt(component),
                            x,
                            y);
                }
            }
        }
        return found;
    }

    private @Nullable Divergence differs(String what, Object a, Object b) {
        return a.equals(b) ? null : new Divergence(number, what, a.toString(), b.toString());
    }
}
