package io.github.w3cs.render.pass;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Texels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers clears, draws and transfers into work, and gives each image its starting content before its first use. */
final class Script {
    private static final int OPAQUE = 0xFF000000;

    private final List<Work> work = new ArrayList<>();

    /** The commands of all passes, and for each step of the work where its own begin. */
    private final List<Command> commands;

    private final List<Integer> firstCommands = new ArrayList<>();

    /** The images that have their content for this frame. */
    final Set<SurfaceImage> started;

    /** Every surface that the work touches. */
    final Set<Surface> used = new HashSet<>();

    /** The frame's own surfaces, from which scratch ones must differ. */
    final Set<Surface> named;

    private final IdentityHashMap<Draw, Draw> instancesByMesh = new IdentityHashMap<>(0);
    private Work.@Nullable Pass open;

    /** The targets of the last draw, which have been started. */
    private @Nullable Targets ready;

    /** Goes on from some earlier work, whose sets it leaves as they are. It reuses the list {@code room}. */
    Script(Set<SurfaceImage> started, Set<Surface> named, List<Command> room) {
        commands = room;
        commands.clear();
        this.started = new HashSet<>(started);
        this.named = new HashSet<>(named);
    }

    /** Takes in more of the frame's own surfaces. One that has so far served as scratch starts afresh. */
    void name(Set<Surface> surfaces) {
        for (Surface surface : surfaces) {
            if (named.add(surface) && !surface.isBack()) {
                started.remove(surface.image());
            }
        }
    }

    /** Returns a flat surface of undefined content, which is good until one of the same description is asked for. */
    Surface scratch(SurfaceFormat format, SurfaceImage sized, int samples) {
        for (int id = -1; ; id--) {
            var surface = new Surface(id, format, sized.width(), sized.height(), Layers.FLAT, 1, samples);
            if (!named.contains(surface)) {
                overwrite(surface.image());
                return surface;
            }
        }
    }

    /** Returns targets for writing a depth image alone. */
    Targets withScratchColor(SurfaceImage depth) {
        return Targets.of(scratch(SurfaceFormat.A8R8G8B8, depth, depth.surface().samples()), depth.surface());
    }

    /** Notes that what comes next writes all of an image. */
    void overwrite(SurfaceImage image) {
        started.add(image);
        used.add(image.surface());
    }

    void start(SurfaceImage image) {
        if (!started.contains(image)) {
            start(image.surface().format().isDepth() ? withScratchColor(image) : alone(image));
        }
        used.add(image.surface());
    }

    private void start(Targets targets) {
        for (SurfaceImage image : targets.images()) {
            used.add(image.surface());
            if (started.add(image)) {
                boolean depth = image.surface().format().isDepth();
                int flags = depth ? Clear.ZBUFFER | Clear.STENCIL : Clear.TARGET;
                var clear = new Clear(State.DEFAULT, flags, image.surface().isBack() ? OPAQUE : 0, 1, 0);
                fill(depth ? targets.colors().get(0) : image, targets.depth(), unscaled(targets), clear, flags);
            }
        }
    }

    void clear(Targets targets, Letterbox box, Clear clear) {
        Rect all = targets.colors().get(0).bounds();
        if (clear.areas(box.sourceWidth(), box.sourceHeight()).stream()
                .map(box::map)
                .anyMatch(all::equals)) {
            for (SurfaceImage image : targets.images()) {
                SurfaceFormat format = image.surface().format();
                int parts =
                        !format.isDepth() ? Clear.TARGET : Clear.ZBUFFER | (format.hasStencil() ? Clear.STENCIL : 0);
                if ((clear.flags() & parts) == parts) {
                    overwrite(image);
                }
            }
        }
        start(targets);
        int flags = clear.flags();
        for (SurfaceImage color : targets.colors()) {
            fill(color, targets.depth(), box, clear, flags);
            flags &= Clear.TARGET;
        }
    }

    private void fill(SurfaceImage color, @Nullable SurfaceImage depth, Letterbox box, Clear clear, int flags) {
        int present = Clear.TARGET | (depth == null ? 0 : Clear.ZBUFFER | Clear.STENCIL);
        int argb = clear.color() | (Texels.isOpaque(color.surface().format().content()) ? OPAQUE : 0);
        if ((flags & present) != 0) {
            pass(new Targets(List.of(color), depth), box, null, null)
                    .add(new Clear(
                            clear.state(), flags & present, argb, clear.depth(), clear.stencil(), clear.rectangles()));
        }
    }

    @SuppressWarnings("ReferenceEquality") // a short cut: a run of draws shares its targets
    void draw(Targets targets, Letterbox box, Draw draw, @Nullable SampleCounter counter) {
        StateTable sampled = draw.state().table(StateKind.SAMPLED_SURFACE);
        for (int entry = 0; entry < sampled.size(); entry++) {
            Objects.requireNonNull(draw.state().surface(sampled.slot(entry)))
                    .images()
                    .forEach(this::start);
        }
        if (targets != ready) {
            start(targets);
            ready = targets;
        }
        pass(targets, box, counter, null).add(draw);
    }

    /** Returns a mesh that has some instances. It is a new object, since a frame may hold the same one with others. */
    Draw instanced(Draw mesh, Draw instances) {
        Draw own = mesh.withState(mesh.state());
        instancesByMesh.put(own, instances);
        return own;
    }

    /** Adds a draw that stands for another command, and so counts for no query. */
    void blit(@Nullable Surface source, Draw draw, Targets targets) {
        if (source != null) {
            start(source.image());
        }
        start(targets);
        pass(targets, unscaled(targets), null, source).add(draw);
    }

    void transfer(SurfaceImage source, SurfaceImage target, Rect area) {
        start(source);
        write(target, area);
        open = null;
        add(new Work.Transfer(source, target, area));
    }

    /** Readies an image of which what comes next writes an area. */
    void write(SurfaceImage image, Rect area) {
        if (area.equals(image.bounds())) {
            overwrite(image);
        }
        start(image);
    }

    private List<Command> pass(
            Targets targets, Letterbox box, @Nullable SampleCounter counter, @Nullable Surface source) {
        if (open == null
                || !open.targets().equals(targets)
                || !open.box().equals(box)
                || !Objects.equals(open.counter(), counter)
                || !Objects.equals(open.source(), source)) {
            open = new Work.Pass(targets, box, List.of(), counter, source, instancesByMesh);
            add(open);
        }
        return commands;
    }

    private void add(Work step) {
        work.add(step);
        firstCommands.add(commands.size());
    }

    /** Returns all the work. Nothing may be added afterwards. */
    List<Work> finish() {
        firstCommands.add(commands.size());
        for (int i = 0; i < work.size(); i++) {
            if (work.get(i) instanceof Work.Pass pass) {
                List<Command> own = commands.subList(firstCommands.get(i), firstCommands.get(i + 1));
                work.set(
                        i,
                        new Work.Pass(pass.targets(), pass.box(), own, pass.counter(), pass.source(), instancesByMesh));
            }
        }
        return work;
    }

    static Targets alone(SurfaceImage color) {
        return new Targets(List.of(color), null);
    }

    static Letterbox unscaled(Targets targets) {
        return new Letterbox(
                targets.width(), targets.height(), targets.colors().get(0).bounds());
    }
}
