package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.Pipelines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Finds, from geometry alone, that a frame hides the earlier colours which it is drawn onto. Many programs clear no
 * colour, since their sky covers it.
 *
 * <p>A pixel is hidden under an opaque triangle. If the triangle fails its depth test there, and the depth was cleared
 * and since written only by opaque draws, one of those has hidden the pixel. So the order of draws does not matter.
 */
final class Coverage {
    /** The triangles that are looked at in place of rendering. */
    private static final int MOST_TRIANGLES = 1 << 18;

    /** A frame with more, whose first draw is opaque, is taken to cover a surface that Direct3D may discard. */
    private static final int MOST_IF_DISPENSABLE = 1 << 12;

    /** Such a surface may also show blank cracks between triangles, in one pixel of so many. */
    private static final int PIXELS_A_CRACK = 1000;

    /** Each rendering that finds nothing of its earlier pixels doubles the frames until the next, up to so many. */
    private static final int MOST_TRUSTED_FRAMES = 256;

    private record Cover(Draw draw, Pipeline pipeline) {}

    /** What a run of frames has in common: the pixels that stay open, and how the first draw fills its own. */
    private record Look(int gaps, Pipeline first, int textureId) {}

    /** For how many frames of one look, and until which, the earlier pixels are taken not to show. */
    private record Trust(Look look, int frames, long until) {}

    /** Skies write no depth, and have few triangles. */
    private static final Comparator<Cover> LIKELIEST = Comparator.comparing(
                    (Cover cover) -> cover.pipeline().depthStencil().depthWrite())
            .thenComparingInt(cover -> cover.draw().primitiveCount());

    private final Pipelines<Pipeline> pipelines = HostVertices.pipelines();
    private final Outlines outlines = new Outlines();
    private final Map<DrawnSurface, Trust> trusts = new WeakHashMap<>();

    /** Makes the passes of a plan start from blank where they hide what they start from, and returns whether any do. */
    boolean dropHiddenInputs(Plan plan) {
        boolean dropped = false;
        for (Plane plane :
                plan.texels().stream().map(version -> version.plane).distinct().toList()) {
            List<Pass> passes = untilObserved(plane.writers);
            if (plane.aspect == Clear.TARGET && hide(passes, plane, plan.epoch)) {
                for (Pass pass : passes) {
                    if (pass.writes.stream().anyMatch(version -> version.plane.equals(plane) && version.blends)
                            && pass.inputs.removeIf(input -> input.plane.equals(plane))) {
                        pass.inputs.add(plane.blank);
                        dropped = true;
                    }
                }
            }
        }
        return dropped;
    }

    /** Notes that a rendering has shown nothing of a surface's earlier pixels. */
    void sawNothingOf(DrawnSurface surface, Epoch epoch) {
        trusts.computeIfPresent(
                surface,
                (_, last) -> new Trust(
                        last.look(), Math.min(2 * last.frames(), MOST_TRUSTED_FRAMES), epoch.number() + last.frames()));
    }

    private static List<Pass> untilObserved(List<Pass> writers) {
        int end = 0;
        while (end < writers.size() && (end == 0 || !writers.get(end - 1).observed)) {
            end++;
        }
        return writers.subList(0, end);
    }

    private boolean hide(List<Pass> passes, Plane plane, Epoch epoch) {
        boolean dispensable = plane.surface.dispensable;
        var open = new PixelMask(plane.bounds.height());
        List<Version> writes = passes.stream()
                .flatMap(pass -> pass.writes.stream())
                .filter(version -> version.plane.equals(plane))
                .toList();
        writes.stream().filter(version -> version.blends).forEach(version -> open.add(version.rect));
        if (open.isEmpty() || (plane.image.surface().samples() > 1 && !dispensable) || copiesItself(passes, plane)) {
            return false;
        }
        writes.stream().filter(version -> !version.blends).forEach(version -> open.remove(version.rect));
        List<Draw> draws = passes.stream()
                .flatMap(pass -> pass.commands.stream())
                .filter(Draw.class::isInstance)
                .map(Draw.class::cast)
                .toList();
        if (dispensable && draws.stream().mapToLong(Draw::primitiveCount).sum() > MOST_IF_DISPENSABLE) {
            // One that leaves trails begins by fading the last frame.
            return !draws.getFirst().state().isOn(RenderState.ALPHABLENDENABLE)
                    || isTrusted(0, draws.getFirst(), plane, epoch);
        }
        int budget = MOST_TRIANGLES;
        for (Cover cover : covers(passes, plane)) {
            budget -= cover.draw().primitiveCount();
            if (open.isEmpty() || budget < 0) {
                break;
            }
            outlines.remove(cover.draw(), cover.pipeline(), plane.bounds, open);
        }
        if (open.isEmpty() || !dispensable || draws.isEmpty()) {
            return open.isEmpty();
        }
        return open.count() <= (long) plane.bounds.width() * plane.bounds.height() / PIXELS_A_CRACK
                || isTrusted(open.fingerprint(), draws.getFirst(), plane, epoch);
    }

    /** A copy within a plane moves earlier pixels to where nothing else hides them. */
    private static boolean copiesItself(List<Pass> passes, Plane plane) {
        return passes.stream()
                .anyMatch(pass -> pass.commands.getFirst() instanceof Copy copy
                        && copy.source().equals(plane.image));
    }

    /** Black bars leave gaps that are blank, and a blended background can be opaque, which only a rendering shows. */
    private boolean isTrusted(int gaps, Draw first, Plane plane, Epoch epoch) {
        Texture texture = first.state().texture(0);
        var look = new Look(gaps, pipelines.of(first), texture == null ? 0 : texture.id());
        Trust trust = trusts.merge(
                plane.surface,
                new Trust(look, 1, 0),
                (last, fresh) -> last.look().equals(look) ? last : fresh);
        return epoch.number() < trust.until();
    }

    /** Returns the draws that hide every pixel of their triangles. */
    private List<Cover> covers(List<Pass> passes, Plane plane) {
        List<Cover> covers = new ArrayList<>();
        Map<Pass, Float> farEnds = new HashMap<>();
        for (Pass pass : passes) {
            float far = farEnd(pass, farEnds);
            for (Command command : pass.commands) {
                if (command instanceof Draw draw && Instancing.of(draw.state()) != Instancing.DATA) {
                    Pipeline pipeline = pipelines.of(draw);
                    Targets targets = draw.state().targets();
                    int index = targets == null ? 0 : targets.colors().indexOf(plane.image);
                    boolean opaque = index >= 0 && DrawAnalysis.isOpaque(pipeline, index, plane.image);
                    if (opaque
                            && Instancing.of(draw.state()) == Instancing.NONE
                            && draw.primitive().corners() == 3
                            && DrawAnalysis.fillsEveryPixel(pipeline)
                            && passesAt(far, pipeline)) {
                        covers.add(new Cover(draw, pipeline));
                    }
                    // Depth that is laid down ahead of its colour gets that colour in any program that looks right.
                    far = opaque
                                    || plane.surface.dispensable
                                    || !pipeline.depthStencil().depthWrite()
                            ? far
                            : Float.NaN;
                }
            }
            farEnds.put(pass, far);
        }
        covers.sort(LIKELIEST);
        return covers;
    }

    /** Returns the depth that a pass finds wherever no opaque draw has been, or NaN if that is not known. */
    private static float farEnd(Pass pass, Map<Pass, Float> earlier) {
        List<Float> ends = pass.depths.stream()
                .map(version -> version.blends ? earlier.getOrDefault(version.pass(), Float.NaN) : version.depth)
                .distinct()
                .toList();
        return ends.size() == 1 ? ends.getFirst() : Float.NaN;
    }

    private static boolean passesAt(float far, Pipeline pipeline) {
        CompareFunc test = pipeline.depthStencil().depthTest();
        return switch (test) {
            case LESS, LESSEQUAL -> far >= 1 && !writesOwnDepth(pipeline);
            case GREATER, GREATEREQUAL -> far <= 0 && !writesOwnDepth(pipeline);
            default -> test == CompareFunc.ALWAYS;
        };
    }

    private static boolean writesOwnDepth(Pipeline pipeline) {
        return pipeline.program().pixel().outputs().contains(Semantic.DEPTH);
    }
}
