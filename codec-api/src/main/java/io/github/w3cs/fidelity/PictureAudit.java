package io.github.w3cs.fidelity;

import static io.github.w3cs.fidelity.Projection.W;
import static io.github.w3cs.fidelity.Projection.X;
import static io.github.w3cs.fidelity.Projection.Y;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexLayout.Usage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds decoded frames to those promises of the picture fidelity that numbers can show. It measures where vertices fall,
 * and uses none of the budgets. How the shading looks takes a renderer to tell.
 */
public final class PictureAudit {
    /** What is out of view is recognised among the decoded draws if it is within so many pixels. */
    private static final double RECOGNISED_PIXELS = 4;

    private final Cameras cameras = new Cameras();
    private final Coincidences coincidences = new Coincidences();
    private final double[] from = new double[Extent.AXES];
    private final double[] to = new double[Extent.AXES];
    private double mostPixels;

    /** Makes an audit for one stream. */
    public PictureAudit() {}

    /** {@return the first broken promise of the next frame, in words; it may be loosened so many times} */
    public Optional<String> difference(Frame original, Frame decoded, int looseness) {
        mostPixels = looseness * Staging.MOST_PIXELS;
        Optional<String> found =
                Tolerance.EXACT.difference(original.withCommands(List.of()), decoded.withCommands(List.of()));
        List<Coincidences.Shown> shown = new ArrayList<>();
        List<Command> commands = decoded.commands();
        int readBack = Analysis.lastReadOfBackBuffer(original.commands());
        int next = 0;
        for (int index = 0; index < original.commands().size() && found.isEmpty(); index++) {
            Command command = original.commands().get(index);
            Command copy = next < commands.size() ? commands.get(next) : null;
            String fault = null;
            if (command instanceof Draw draw && index > readBack && Analysis.isDirect(draw)) {
                Geometry geometry = new Geometry(draw, 0);
                Projection projection = geometry.hasPositions() ? cameras.of(draw, original, 1) : null;
                long place = cameras.place(draw.state(), projection);
                Sighting sighting = projection == null
                        ? null
                        : new Sighting(draw, geometry, projection, Frustum.of(draw, projection, 1), place);
                Draw kept = copy instanceof Draw other && isAlike(draw, other) ? keptOf(draw, sighting, other) : null;
                if (kept != null && copy instanceof Draw other) {
                    fault = difference(kept, other, projection);
                    if (geometry.hasPositions()) {
                        shown.add(new Coincidences.Shown(
                                kept.vertices(), other.vertices(), draw.layout().stride(), place));
                    }
                    next++;
                } else if (sighting == null || !sighting.isOutOfView()) {
                    fault = "it should be " + command + " but is " + copy;
                }
            } else {
                fault = command.equals(copy) ? null : "it should be " + command + " but is " + copy;
                next++;
            }
            found = fault == null ? found : Optional.of("command " + index + ": " + fault);
        }
        if (found.isEmpty() && next < commands.size()) {
            found = Optional.of("there are " + (commands.size() - next) + " commands too many");
        }
        Optional<String> unsteady = coincidences.difference(original.number(), shown);
        return found.or(() -> unsteady);
    }

    private static boolean isAlike(Draw draw, Draw other) {
        return draw.primitive() == other.primitive()
                && draw.layout().equals(other.layout())
                && draw.minVertex() == other.minVertex()
                && draw.state().equals(other.state());
    }

    /** The part of a draw that a decoded one stands for, or null if it stands for another or lacks what is in view. */
    private @Nullable Draw keptOf(Draw draw, @Nullable Sighting sighting, Draw copy) {
        if (draw.vertexCount() == copy.vertexCount()) {
            boolean same = Objects.equals(draw.indices(), copy.indices())
                    && (sighting == null
                            || !sighting.isOutOfView()
                            || isNear(sighting, 0, copy, 0, copy.vertexCount()));
            return same ? draw : null;
        }
        int piece = Primitives.pieceVertices(draw);
        if (sighting == null
                || piece == 0
                || copy.vertexCount() == 0
                || copy.vertexCount() % piece != 0
                || !startsWith(draw, copy)) {
            return null;
        }
        int stride = draw.layout().stride();
        byte[] kept = new byte[copy.vertices().size()];
        int count = 0;
        for (int first = 0; first < draw.vertexCount(); first += piece) {
            boolean hidden = sighting.isOutOfView(first, piece);
            if (count == copy.vertexCount() && !hidden) {
                return null;
            } else if (count < copy.vertexCount() && (!hidden || isNear(sighting, first, copy, count, piece))) {
                System.arraycopy(draw.vertices().backingArray(), first * stride, kept, count * stride, piece * stride);
                count += piece;
            }
        }
        return count == copy.vertexCount() ? copy.withVertices(Blob.adopt(kept)) : null;
    }

    /** Whether a shorter list of pieces is joined as the longer one is. */
    private static boolean startsWith(Draw draw, Draw copy) {
        boolean same =
                (long) draw.elementCount() * copy.vertexCount() == (long) copy.elementCount() * draw.vertexCount()
                        && copy.vertexCount() < draw.vertexCount();
        for (int element = 0; element < copy.elementCount() && same; element++) {
            same = draw.vertexAt(element) == copy.vertexAt(element);
        }
        return same;
    }

    /** Whether a run of vertices is in the same place, and a run that is in view is not taken for it. */
    private boolean isNear(Sighting sighting, int first, Draw copy, int firstOfCopy, int count) {
        Projection projection = sighting.projection;
        int passed = -1;
        for (int vertex = 0; vertex < count; vertex++) {
            Primitives.position(sighting.draw, first + vertex, from);
            Primitives.position(copy, firstOfCopy + vertex, to);
            passed &= sighting.frustum.sidesPassed(
                    projection.clip(X, to), projection.clip(Y, to), projection.clip(W, to));
            double reach = RECOGNISED_PIXELS * Math.abs(sighting.footprint.far) / sighting.gain();
            for (int axis = 0; axis < Extent.AXES; axis++) {
                if (Math.abs(from[axis] - to[axis]) > reach) {
                    return false;
                }
            }
        }
        // A piece in view may have moved out of it, so one of a list counts only if it is the very same.
        return count == copy.vertexCount()
                ? passed != 0 || !sighting.footprint.isOutOfView()
                : passed != 0 && Arrays.equals(from, to);
    }

    private @Nullable String difference(Draw draw, Draw copy, @Nullable Projection projection) {
        byte[] original = draw.vertices().backingArray();
        byte[] decoded = copy.vertices().backingArray();
        int stride = draw.layout().stride();
        for (int offset = 0; offset < stride && !Arrays.equals(original, decoded); offset++) {
            Usage usage = draw.toleratedLayout().usageAt(offset);
            boolean free = (projection != null && offset < Extent.AXES * Float.BYTES)
                    || (usage != null && usage.isApproximable());
            for (int at = offset; at < original.length && !free; at += stride) {
                if (original[at] != decoded[at]) {
                    return "byte " + offset + " of vertex " + at / stride + " has changed";
                }
            }
        }
        for (int vertex = 0; projection != null && vertex < draw.vertexCount(); vertex++) {
            double moved = pixelsMoved(
                    projection, Primitives.position(draw, vertex, from), Primitives.position(copy, vertex, to));
            if (!(moved <= mostPixels)) {
                return String.format(Locale.ROOT, "vertex %d has moved by %.3f pixels", vertex, moved);
            }
        }
        return null;
    }

    /** How far a vertex has moved in the picture; 0 if it is not in it. */
    private static double pixelsMoved(Projection projection, double[] from, double[] to) {
        double w = projection.clip(W, from);
        double x = projection.clip(X, from) / w;
        double y = projection.clip(Y, from) / w;
        if (Arrays.equals(from, to)
                || !(w > 0 && Math.abs(x) <= 1 && Math.abs(y) <= 1 && projection.clip(Projection.Z, from) >= 0)) {
            return 0;
        }
        return Math.hypot(
                projection.halfWidth * (projection.clip(X, to) / projection.clip(W, to) - x),
                projection.halfHeight * (projection.clip(Y, to) / projection.clip(W, to) - y));
    }
}
