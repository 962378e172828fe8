package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.VertexLayout.Attribute;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the frames of one session their budgets, in time that is linear in the draws and the new vertices. */
public final class Analysis {
    /** The most that one attribute changes a pixel: half of one of the 255 levels from black to white. */
    private static final double UNSEEN = 0.5 / 255;

    private record Vertices(Blob blob, VertexLayout layout) {}

    private final Tolerance tolerance;
    private final Shading shading = new Shading();
    private Map<Vertices, Geometry> drawn = new HashMap<>();
    private Map<Vertices, Geometry> drawnBefore = new HashMap<>();

    /** Makes an analysis whose budgets never pass a tolerance. */
    public Analysis(Tolerance tolerance) {
        this.tolerance = tolerance;
    }

    /** {@return a budget for each draw of the next frame} Draws of the same vertices have the same one. */
    public List<Budget> budgets(Frame frame) {
        List<Command> commands = frame.commands();
        if (tolerance == Tolerance.EXACT) {
            return Collections.nCopies(frame.draws().size(), Budget.EXACT);
        }
        drawnBefore = drawn;
        drawn = HashMap.newHashMap(drawnBefore.size());
        int readBack = lastReadOfBackBuffer(commands);
        List<Geometry> geometries = new ArrayList<>(commands.size());
        for (int index = 0; index < commands.size(); index++) {
            if (commands.get(index) instanceof Draw draw) {
                geometries.add(narrow(draw, index > readBack && isUnderstood(draw)));
            }
        }
        return geometries.stream().map(geometry -> geometry.budget).toList();
    }

    /** What is drawn before a copy of the back buffer may be sampled, and so changed in any way. */
    private static int lastReadOfBackBuffer(List<Command> commands) {
        int index = commands.size() - 1;
        while (index >= 0
                && !(commands.get(index) instanceof Copy copy
                        && copy.source().surface().isBack())) {
            index--;
        }
        return index;
    }

    /** Whether fixed function draws straight to the picture. In screen space, a texel is meant for each pixel. */
    private static boolean isUnderstood(Draw draw) {
        Targets targets = draw.state().targets();
        Attribute position = draw.toleratedLayout().find(Usage.POSITION, 0);
        return position != null
                && position.words() == Extent.AXES
                && (targets == null
                        || (targets.colors().size() == 1
                                && targets.colors().getFirst().surface().isBack()));
    }

    /** Holds a draw's vertices to what this draw allows too. */
    private Geometry narrow(Draw draw, boolean understood) {
        Vertices key = new Vertices(draw.vertices(), draw.layout());
        Geometry geometry = drawn.get(key);
        boolean first = geometry == null;
        if (geometry == null) {
            Geometry known = drawnBefore.get(key);
            geometry = known != null ? known : new Geometry(draw.vertices(), draw.layout());
            drawn.put(key, geometry);
        }
        Budget allowed = understood ? budget(draw, geometry) : Budget.EXACT;
        geometry.budget = first ? allowed : geometry.budget.and(allowed);
        return geometry;
    }

    private Budget budget(Draw draw, Geometry geometry) {
        shading.look(draw.state());
        float[] errors = new float[draw.layout().stride() / Float.BYTES];
        for (Attribute attribute : draw.layout().attributes()) {
            double most = tolerance.of(attribute.usage());
            double error = most == 0 ? 0 : Math.min(most, UNSEEN / shading.gain(draw, geometry, attribute));
            for (int word = 0; word < attribute.words() && error >= Float.MIN_NORMAL; word++) {
                errors[attribute.offset() / Float.BYTES + word] = Math.nextDown((float) error);
            }
        }
        return Budget.adopt(errors);
    }
}
