package io.github.w3cs.frame;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SurfaceFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of targets and of sampled surfaces in a state, read and checked. It also has the order of their words. */
final class BoundSurfaces {
    static final BoundSurfaces NONE =
            new BoundSurfaces(State.DEFAULT.table(StateKind.TARGET), State.DEFAULT.table(StateKind.SAMPLED_SURFACE));

    private static final int FACE = 7;
    private static final int LEVEL = 8;

    final @Nullable Targets targets;
    final @Nullable Surface[] sampled = new Surface[State.SAMPLERS];
    final List<Surface> all = new ArrayList<>();

    private final StateTable attached;
    private boolean samplesDepth;
    private final StateTable samplers;

    private BoundSurfaces(StateTable attached, StateTable samplers) {
        this.attached = attached;
        this.samplers = samplers;
        targets = attached.size() == 0 ? null : targets(attached);
        if (targets != null) {
            targets.images().forEach(image -> all.add(image.surface()));
        }
        int written = all.size();
        for (int entry = 0; entry < samplers.size(); entry++) {
            Surface surface = surface(samplers, entry);
            samplesDepth |= surface.format().isDepth();
            if (surface.isBack() || surface.samples() > 1) {
                throw new IllegalArgumentException(surface + " cannot be sampled");
            } else if (all.subList(0, written).contains(surface)) {
                throw new IllegalArgumentException(surface + " is sampled while it is a target");
            }
            sampled[samplers.slot(entry)] = surface;
            all.add(surface);
        }
    }

    /** Checks that each sampler of a depth surface says how it reads that. */
    void checkDepthSampling(State state) {
        for (int sampler = 0; samplesDepth && sampler < sampled.length; sampler++) {
            Surface surface = sampled[sampler];
            if (surface != null
                    && surface.format().isDepth()
                    && DepthSampling.of(state, sampler) == DepthSampling.NONE) {
                throw new IllegalArgumentException(surface + " cannot be sampled as colour");
            }
        }
    }

    /** Returns these if they are of the same tables, and else reads those. */
    BoundSurfaces orOf(StateTable otherAttached, StateTable otherSamplers) {
        if (otherAttached.size() + otherSamplers.size() == 0) {
            return NONE;
        }
        return attached.equals(otherAttached) && samplers.equals(otherSamplers)
                ? this
                : new BoundSurfaces(otherAttached, otherSamplers);
    }

    private static Targets targets(StateTable table) {
        List<SurfaceImage> colors = new ArrayList<>();
        SurfaceImage depth = null;
        for (int entry = 0; entry < table.size(); entry++) {
            SurfaceImage image = surface(table, entry).image(table.word(entry, FACE), table.word(entry, LEVEL));
            if (table.slot(entry) == Targets.MAX_COLORS) {
                depth = image;
            } else if (table.slot(entry) == entry) {
                colors.add(image);
            } else {
                throw new IllegalArgumentException("colour target " + table.slot(entry) + " follows a gap");
            }
        }
        return new Targets(colors, depth);
    }

    private static Surface surface(StateTable table, int entry) {
        SurfaceFormat format = D3dValue.require(SurfaceFormat.values(), table.word(entry, 1), "surface format");
        Layers.Shape shape = D3dValue.require(Layers.Shape.values(), table.word(entry, 4), "shape");
        return new Surface(
                table.word(entry, 0),
                format,
                table.word(entry, 2),
                table.word(entry, 3),
                new Layers(shape, 1),
                table.word(entry, 5),
                table.word(entry, 6));
    }

    static void write(Surface surface, int[] words) {
        words[0] = surface.id();
        words[1] = surface.format().id();
        words[2] = surface.width();
        words[3] = surface.height();
        words[4] = surface.layers().shape().id();
        words[5] = surface.levels();
        words[6] = surface.samples();
    }

    static void write(SurfaceImage image, int[] words) {
        write(image.surface(), words);
        words[FACE] = image.face();
        words[LEVEL] = image.level();
    }
}
