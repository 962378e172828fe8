package io.github.w3cs.inspect;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.inspect.replay.Meshes;
import io.github.w3cs.inspect.replay.Projection;
import io.github.w3cs.inspect.replay.Projector;
import io.github.w3cs.inspect.replay.Replay;
import io.github.w3cs.inspect.replay.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the history of one pixel in one replay. The processor picks the primitives that pass near the pixel; the renderer
 * then draws each of those alone, and decides everything else.
 */
final class PixelHistory {
    /** Past this many, a draw's primitives are probed together, which bounds the time. */
    private static final int MOST_FRAGMENTS = 1024;

    private record Piece(int primitive, float depth, boolean depthClipped, FragmentProbe probe, int after) {}

    private record Entry(
            int command, int before, int after, @Nullable List<Piece> pieces) {}

    private final Replay replay;
    private final Projector projector;
    private final SurfaceImage image;
    private final Rect pixel;
    private final PixelLog log;
    private final StateBuilder state = State.builder();
    private final List<Entry> entries = new ArrayList<>();
    private int latest;
    private int fragments;

    PixelHistory(Replay replay, Projector projector, SurfaceImage image, int x, int y) {
        this.replay = replay;
        this.projector = projector;
        this.image = image;
        pixel = new Rect(x, y, x + 1, y + 1);
        log = new PixelLog(replay, pixel);
    }

    List<Touch> find() {
        List<Command> commands = replay.frame().commands();
        int end = commands.size();
        while (end > 0 && !writesImage(commands.get(end - 1))) {
            end--;
        }
        // Nothing reads what the last run of clears and draws writes, so of those only the pixel itself matters.
        int lastRun = end;
        while (lastRun > 0 && staysOnImage(commands.get(lastRun - 1))) {
            lastRun--;
        }
        latest = log.note(image);
        for (int index = 0; index < end; index++) {
            Command command = commands.get(index);
            if (command instanceof Draw draw && writesImage(draw)) {
                draw(index, draw, index < lastRun);
            } else if (!(command instanceof Query)) {
                other(index, command);
            }
        }
        log.run();
        return entries.stream().map(this::touch).flatMap(Optional::stream).toList();
    }

    private boolean writesImage(Command command) {
        return switch (command) {
            case Draw draw when Instancing.of(draw.state()) == Instancing.DATA -> false;
            case Copy copy -> copy.target().equals(image);
            case Load load -> load.surface().equals(image.surface());
            default -> command.usesState() && replay.targets(command).colors().contains(image);
        };
    }

    private boolean staysOnImage(Command command) {
        return command instanceof Query
                || (command.usesState() && replay.targets(command).colors().equals(List.of(image)));
    }

    private void other(int index, Command command) {
        log.add(command);
        boolean covers = writesImage(command)
                && switch (command) {
                    case Clear clear ->
                        clear.areas(image.width(), image.height()).stream().anyMatch(this::holdsPixel);
                    case Copy copy -> holdsPixel(copy.to());
                    default -> true;
                };
        if (covers) {
            int before = latest;
            latest = log.note(image);
            entries.add(new Entry(index + 1, before, latest, null));
        }
    }

    private void draw(int index, Draw draw, boolean whole) {
        boolean inReach =
                holdsPixel(draw.state().viewport(image.width(), image.height()).bounds())
                        && holdsPixel(projector.bounds(index));
        Projection projection = inReach ? projector.project(draw) : null;
        int[] near = projection == null
                ? new int[0]
                : projection.near(pixel.left(), pixel.top(), image.surface().samples() > 1);
        if (!inReach || (projection != null && near.length == 0)) {
            if (whole) {
                log.add(draw);
            }
            return;
        }
        int before = latest;
        List<Piece> pieces = new ArrayList<>();
        fragments += near.length;
        if (projection == null || (fragments > MOST_FRAGMENTS && near.length > 1)) {
            pieces.add(piece(draw, Touch.Fragment.ALL, Float.NaN, false));
        } else {
            for (int primitive : near) {
                pieces.add(piece(
                        Meshes.only(draw, primitive),
                        primitive,
                        projection.depth(primitive, pixel.left(), pixel.top()),
                        projection.isDepthClipped(primitive, pixel.left(), pixel.top())));
            }
        }
        entries.add(new Entry(index + 1, before, latest, pieces));
        if (whole) {
            drawAroundPixel(draw);
        }
    }

    private Piece piece(Draw draw, int primitive, float depth, boolean depthClipped) {
        Surface color =
                replay.scratch(0, image.width(), image.height(), image.surface().samples());
        var scratch = new Targets(List.of(color.image()), replay.targets(draw).depth());
        var probe = new FragmentProbe(log, state, draw, scratch, pixel, !holdsPixel(scissorOf(draw)));
        drawWithin(draw, pixel);
        latest = log.note(image);
        return new Piece(primitive, depth, depthClipped, probe, latest);
    }

    private void drawAroundPixel(Draw draw) {
        drawWithin(draw, new Rect(0, 0, image.width(), pixel.top()));
        drawWithin(draw, new Rect(0, pixel.top(), pixel.left(), pixel.bottom()));
        drawWithin(draw, new Rect(pixel.right(), pixel.top(), image.width(), pixel.bottom()));
        drawWithin(draw, new Rect(0, pixel.bottom(), image.width(), image.height()));
    }

    private void drawWithin(Draw draw, Rect area) {
        Rect both = area.intersect(scissorOf(draw));
        if (!both.isEmpty()) {
            log.add(draw.withState(
                    Variants.within(state.load(draw.state()), both).build()));
        }
    }

    private Rect scissorOf(Draw draw) {
        return draw.state().isOn(RenderState.SCISSORTESTENABLE)
                ? draw.state().scissor(image.width(), image.height())
                : image.bounds();
    }

    private boolean holdsPixel(Rect area) {
        return !area.intersect(pixel).isEmpty();
    }

    private Optional<Touch> touch(Entry entry) {
        List<Touch.Fragment> covering = new ArrayList<>();
        int color = log.argb(entry.before);
        for (Piece piece : entry.pieces == null ? List.<Piece>of() : entry.pieces) {
            // Primitives that are probed together meet the same stencil, which in truth the first may change for the
            // next.
            Rejection rejection = log.argb(piece.after) == color ? piece.probe.rejection() : null;
            color = log.argb(piece.after);
            if (rejection != Rejection.DEPTH_CLIP || piece.depthClipped) {
                covering.add(new Touch.Fragment(piece.primitive, piece.depth, piece.probe.output(), color, rejection));
            }
        }
        return entry.pieces != null && covering.isEmpty()
                ? Optional.empty()
                : Optional.of(new Touch(entry.command, log.argb(entry.before), log.argb(entry.after), covering));
    }
}
