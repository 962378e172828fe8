package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.frame.VertexLayout.Attribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the frames of one session their budgets, in time that is linear in the draws and the new vertices. */
public final class Analysis {
    private static final double WHITE = 255;

    /** Vertices that were sent before will do with up to this many times the error that new ones would get. */
    private static final double REUSE = 2;

    /** Keeps rounding, and the change of w with the error, from taking a vertex past its limit. */
    private static final double SAFETY = 0.99;

    /** The error of what nothing reads. It is finite so that such numbers cannot run away. */
    private static final double UNREAD = 1024;

    /**
     * A frame that is ready for an encoder.
     *
     * @param frame what to send, which at the picture fidelity may lack what cannot be seen
     * @param allowances one for each of its draws; those of the same vertices have the same budgets
     */
    public record Result(Frame frame, List<Allowance> allowances) {}

    private record Vertices(Blob blob, VertexLayout layout) {}

    /** A command that is to be sent. */
    private record Kept(Command command, @Nullable Geometry geometry, long place) {}

    private final Tolerance tolerance;
    private final Shading shading = new Shading();
    private final @Nullable Staging staging;
    private final Map<Vertices, Geometry> known = new HashMap<>();
    private List<Geometry> drawn = new ArrayList<>();
    private int number;

    private Analysis(Tolerance tolerance, @Nullable Staging staging) {
        this.tolerance = tolerance;
        this.staging = staging;
    }

    /** {@return an analysis that keeps every position and every draw, and whose budgets never pass a tolerance} */
    public static Analysis ofPositions(Tolerance tolerance) {
        return new Analysis(tolerance, null);
    }

    /** {@return an analysis that keeps the picture} */
    public static Analysis ofPicture() {
        return new Analysis(Tolerance.V2, new Staging());
    }

    /**
     * Sets what the picture is held to from the next frame on. Other fidelities ignore it.
     *
     * @param scale the viewer's pixels for each of the frame's
     * @param looseness how many times the promised error is allowed
     */
    public void tune(double scale, double looseness) {
        if (staging != null) {
            staging.scale = scale;
            staging.looseness = looseness;
        }
    }

    /** {@return the next frame with its allowances} */
    public Result of(Frame frame) {
        if (tolerance == Tolerance.EXACT) {
            return new Result(frame, Collections.nCopies(frame.draws().size(), Allowance.EXACT));
        }
        List<Command> commands = frame.commands();
        @Nullable Geometry[] geometries = recognise(commands);
        int readBack = lastReadOfBackBuffer(commands);
        List<Kept> kept = new ArrayList<>(commands.size());
        for (int index = 0; index < geometries.length; index++) {
            Geometry geometry = geometries[index];
            if (geometry == null || !(commands.get(index) instanceof Draw draw)) {
                kept.add(new Kept(commands.get(index), null, Allowance.NOWHERE));
                continue;
            }
            boolean direct = index > readBack && isDirect(draw);
            if (staging == null || staging.look(draw, geometry, frame, direct)) {
                addGains(draw, geometry, direct);
                kept.add(new Kept(draw, geometry, staging == null ? Allowance.NOWHERE : staging.place));
            }
        }
        List<Geometry> animated =
                drawn.stream().filter(geometry -> geometry.animated).toList();
        Spending spending = staging == null ? null : staging.spend(frame, animated, number, background(commands));
        for (Geometry geometry : drawn) {
            settle(geometry, geometry.animated ? spending : null);
        }
        return result(frame, kept);
    }

    /** Starts a frame, and returns the geometry of each of its draws. */
    private @Nullable Geometry[] recognise(List<Command> commands) {
        number++;
        List<Geometry> before = drawn;
        drawn = new ArrayList<>(before.size());
        @Nullable Geometry[] geometries = new Geometry[commands.size()];
        for (int index = 0; index < geometries.length; index++) {
            if (commands.get(index) instanceof Draw draw) {
                Geometry geometry = known.computeIfAbsent(
                        new Vertices(draw.vertices(), draw.layout()), _ -> new Geometry(draw, number));
                if (geometry.lastDrawn != number) {
                    geometry.drawnIn(number);
                    drawn.add(geometry);
                }
                geometries[index] = geometry;
            }
        }
        for (Geometry geometry : before) {
            if (geometry.lastDrawn != number) {
                known.remove(new Vertices(geometry.vertices, geometry.layout));
            }
        }
        if (staging != null) {
            Motion.mark(before, drawn, number);
            staging.startFrame();
        }
        return geometries;
    }

    /** What is drawn before a copy of the back buffer may be sampled, and so changed in any way. */
    static int lastReadOfBackBuffer(List<Command> commands) {
        int index = commands.size() - 1;
        while (index >= 0
                && !(commands.get(index) instanceof Copy copy
                        && copy.source().surface().isBack())) {
            index--;
        }
        return index;
    }

    /** Whether a draw goes straight to the picture, and once. */
    static boolean isDirect(Draw draw) {
        Targets targets = draw.state().targets();
        return Instancing.of(draw.state()) == Instancing.NONE
                && (targets == null
                        || (targets.colors().size() == 1
                                && targets.colors().getFirst().surface().isBack()));
    }

    private static int background(List<Command> commands) {
        for (Command command : commands) {
            if (command instanceof Clear clear && (clear.flags() & Clear.TARGET) != 0) {
                return clear.color();
            }
        }
        return 0;
    }

    private void addGains(Draw draw, Geometry geometry, boolean direct) {
        // A shader may take any number for an index, and in screen space a texel is meant for each pixel.
        if (!direct || draw.toleratedLayout().isDeclared() || !geometry.hasPositions()) {
            Arrays.fill(geometry.gains, Double.POSITIVE_INFINITY);
            return;
        }
        shading.look(draw.state());
        for (int index = 0; index < geometry.gains.length; index++) {
            Attribute attribute = geometry.layout.attributes().get(index);
            geometry.gains[index] = Math.max(geometry.gains[index], shading.gain(draw, geometry, attribute));
        }
    }

    private void settle(Geometry geometry, @Nullable Spending spending) {
        if (spending == null) {
            geometry.limit = budget(geometry, 0, Spending.UNSEEN_LEVELS);
            geometry.aim = geometry.limit;
            return;
        }
        boolean unmoved = geometry.isUnmoved();
        // Whatever else moves, what stands still is not sent again for a smaller share.
        double times = unmoved ? Double.POSITIVE_INFINITY : REUSE;
        geometry.limit = budget(geometry, spending.pixels(geometry, times), spending.levels(geometry, times));
        geometry.aim = budget(geometry, spending.pixels(geometry, 1), spending.levels(geometry, 1));
        // Once a list rests, it is not sent again for every move of the camera.
        Sighting only = geometry.arrived == number ? geometry.only : null;
        geometry.culled = only != null ? only.culled() : unmoved && geometry.only != null ? geometry.culled : null;
    }

    private Budget budget(Geometry geometry, double pixels, double levels) {
        float[] errors = new float[geometry.layout.stride() / Float.BYTES];
        if (geometry.mayMove() && geometry.pixelsPerUnit > 0) {
            fill(errors, 0, Extent.AXES, SAFETY * pixels / geometry.pixelsPerUnit);
        }
        for (int index = 0; index < geometry.gains.length; index++) {
            Attribute attribute = geometry.layout.attributes().get(index);
            if (attribute.usage().isApproximable()) {
                double most = staging == null ? tolerance.of(attribute.usage()) : UNREAD;
                fill(
                        errors,
                        attribute.offset() / Float.BYTES,
                        attribute.words(),
                        Math.min(most, levels / WHITE / geometry.gains[index]));
            }
        }
        return Budget.adopt(errors);
    }

    /** An error that is not a number, or too small for a float, leaves the words exact. */
    private static void fill(float[] errors, int first, int words, double error) {
        if (error >= Float.MIN_NORMAL) {
            Arrays.fill(errors, first, first + words, Math.nextDown((float) error));
        }
    }

    private Result result(Frame frame, List<Kept> kept) {
        List<Command> commands = new ArrayList<>(kept.size());
        List<Allowance> allowances = new ArrayList<>(kept.size());
        for (Kept one : kept) {
            Geometry geometry = one.geometry();
            Draw culled = geometry == null ? null : geometry.culled;
            if (culled == null || culled.vertexCount() > 0) {
                commands.add(
                        culled == null
                                ? one.command()
                                : culled.withState(one.command().state()));
                if (geometry != null) {
                    allowances.add(new Allowance(geometry.limit, geometry.aim, one.place()));
                }
            }
        }
        return new Result(staging == null ? frame : frame.withCommands(commands), allowances);
    }
}
