package io.github.w3cs.render.pass;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.pipeline.Letterbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a frame's commands into a script. */
final class FrameScript {
    private final Script script;
    private final Capabilities capabilities;
    private final Copies copies;
    private final List<SampleCounter> results = new ArrayList<>();
    private @Nullable SampleCounter counting;
    private @Nullable Draw instances;

    FrameScript(Script script, Capabilities capabilities) {
        this.script = script;
        this.capabilities = capabilities;
        copies = new Copies(script, capabilities);
    }

    /**
     * Adds a frame, and returns the counters of its queries in order.
     *
     * @param surfaces the frame's surfaces
     * @param own the renderer's target
     * @param fitted where the frame lies in that
     */
    List<SampleCounter> add(Frame frame, Set<Surface> surfaces, Targets own, Letterbox fitted) {
        surfaces.forEach(capabilities::require);
        script.name(surfaces);
        if (surfaces.isEmpty()) {
            add(frame.commands(), own, fitted);
            return results;
        }
        // Shaders and copies match the back buffer's pixels with those of surfaces, so it keeps the frame's size.
        Targets back = Targets.back(frame.width(), frame.height());
        capabilities.requireTarget(frame.width(), frame.height());
        add(frame.commands(), back, Script.unscaled(back));
        if (!back.equals(own)) {
            SurfaceImage picture = back.colors().get(0);
            copies.copy(new Copy(picture, picture.bounds(), own.colors().get(0), fitted.area(), TextureFilter.LINEAR));
        }
        return results;
    }

    private void add(List<Command> commands, Targets back, Letterbox backBox) {
        for (Command command : capabilities.has(Feature.INSTANCING) ? commands : expanded(commands)) {
            Targets bound = command.state().targets();
            Targets targets = bound == null ? back : bound;
            Letterbox box = bound == null ? backBox : Script.unscaled(bound);
            switch (command) {
                case Draw draw -> draw(targets, box, draw);
                case Clear clear -> script.clear(targets, box, clear);
                case Copy copy -> copies.copy(copy);
                case Load load -> copies.load(load);
                case Query query -> query(query);
            }
        }
    }

    private void draw(Targets targets, Letterbox box, Draw draw) {
        switch (Instancing.of(draw.state())) {
            case NONE -> script.draw(targets, box, draw, counting);
            case DATA -> instances = draw;
            case MESH -> {
                if (instances != null && instances.vertexCount() > 0) {
                    script.draw(targets, box, script.instanced(draw, instances), counting);
                }
            }
        }
    }

    private static List<Command> expanded(List<Command> commands) {
        try {
            return Instancing.expand(commands);
        } catch (IllegalArgumentException e) {
            throw new RenderException(Reason.LIMIT, "this renderer lacks instancing, and " + e.getMessage(), e);
        }
    }

    private void query(Query query) {
        if (!capabilities.has(Feature.QUERIES)) {
            return;
        }
        switch (query.kind()) {
            case BEGIN -> counting = new SampleCounter(new Query(Query.Kind.END, query.id()));
            case END -> {
                results.add(Objects.requireNonNull(counting));
                counting = null;
            }
            case EVENT -> results.add(new SampleCounter(query));
        }
    }
}
