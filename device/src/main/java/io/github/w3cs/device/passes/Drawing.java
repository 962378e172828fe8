package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Sampling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records draws: points each at its surfaces, and notes what it reads and writes. A run of draws is one pass. */
public final class Drawing {
    private static final List<RenderState> WRITE_MASKS = List.of(
            RenderState.COLORWRITEENABLE,
            RenderState.COLORWRITEENABLE1,
            RenderState.COLORWRITEENABLE2,
            RenderState.COLORWRITEENABLE3);

    /** Takes the place of what cannot be sampled, to find out whether a draw would sample it. */
    public static final Surface STAND_IN = new Surface(Painter.SCRATCH_IDS, SurfaceFormat.R32F, 1, 1);

    /** A surface as a texture, or null while it has to be sampled itself. */
    private record Carried(
            long changes, long epoch, @Nullable Texture texture) {}

    private final Journal journal;
    private final Painter painter;
    private final StateBuilder states = State.builder();
    private final DrawAnalysis analysis = new DrawAnalysis();
    private final DrawArea area = new DrawArea();
    private final Map<DrawnSurface, Carried> carried = new WeakHashMap<>();
    private final Set<List<Plane>> read = new HashSet<>();
    private @Nullable Pass pass;
    private @Nullable Attachments attached;
    private @Nullable Draw instances;
    private @Nullable Consumer<Tally> counter;
    private @Nullable Rect testedReach;
    private int queryId;

    /** The aspects that the pass has written all over, so that further draws tell nothing new of them. */
    private int owned;

    /** The last render states that were found to touch no other aspect. */
    private @Nullable StateTable harmless;

    /** Records in a journal. */
    public Drawing(Journal journal, Painter painter) {
        this.journal = journal;
        this.painter = painter;
    }

    /** Hands over a tally for each run of draws from now on, or for null stops. Frames name the runs by an id. */
    public void count(@Nullable Consumer<Tally> tallies, int id) {
        journal.endPass();
        counter = tallies;
        queryId = id;
    }

    /** Takes the draw whose vertices are the instances of the next mesh. */
    public void setInstances(Draw data) {
        instances = data;
    }

    private @Nullable Draw instancesOf(Draw draw) {
        return instances != null && Instancing.of(draw.state()) == Instancing.MESH ? instances : null;
    }

    /** A mesh goes right after its instances, so that no frame holds one without the other. */
    private void add(Pass open, Draw draw) {
        Draw data = instancesOf(draw);
        if (data != null) {
            open.commands.add(data.withState(
                    Instancing.DATA.set(states.load(draw.state())).build()));
        }
        open.commands.add(draw);
    }

    /** {@return the samplers that a draw would read, with surfaces of any format on some of them} */
    public List<Sampling> samplers(Draw draw, Map<Integer, Surface> surfaces) {
        states.load(draw.state());
        surfaces.forEach((sampler, surface) -> states.surface(sampler, surface.isSampleable() ? surface : STAND_IN));
        return analysis.samplers(draw.withState(states.build()), instancesOf(draw));
    }

    /** Records a draw whose state names no surface. Those that it samples are given by sampler. */
    public void draw(Draw draw, Attachments targets, Map<Sampling, DrawnSurface> sampled) {
        if (sampled.isEmpty() && staysWithin(draw.state(), targets)) {
            add(Objects.requireNonNull(pass), draw);
        } else {
            place(draw, targets, sampled);
        }
    }

    /**
     * Records a draw into targets of which some differ from the first in size or samples. Programs leave such targets
     * bound, so only one that the draw writes gets a stand-in that fits, with their common corner copied in and out.
     */
    public void drawAcrossSizes(
            Draw draw, Attachments fitting, List<@Nullable Plane> all, Map<Sampling, DrawnSurface> sampled) {
        SurfaceImage first = fitting.first;
        List<@Nullable Plane> colors = new ArrayList<>(all);
        Map<Plane, Plane> standIns = new LinkedHashMap<>();
        for (int index = 1; index < all.size(); index++) {
            Plane color = all.get(index);
            if (color != null && !fitting.colors.contains(color)) {
                Surface like = new Surface(
                        Painter.STAND_INS + index,
                        color.image.surface().format(),
                        first.width(),
                        first.height(),
                        Layers.FLAT,
                        1,
                        first.surface().samples());
                standIns.put(color, journal.create(like).plane(0, 0));
                colors.set(index, standIns.get(color));
            }
        }
        Attachments widened = fitting.withColors(colors);
        List<Semantic> written = analysis.outputs(draw.withState(
                states.load(draw.state()).targets(widened.targets()).build()));
        standIns.keySet().removeIf(color -> !written.contains(Semantic.color(all.indexOf(color))));
        standIns.forEach(painter::copyCorner);
        draw(draw, standIns.isEmpty() ? fitting : widened, sampled);
        standIns.forEach((color, standIn) -> painter.copyCorner(standIn, color));
    }

    private void place(Draw draw, Attachments targets, Map<Sampling, DrawnSurface> sampled) {
        State state = draw.state();
        List<List<Plane>> sources = new ArrayList<>();
        if (!sampled.isEmpty()) {
            states.load(state);
            sampled.forEach((sampling, surface) -> sources.add(bind(sampling, surface, targets)));
        }
        boolean testsDepth = state.isOn(RenderState.ZENABLE);
        boolean testsStencil = state.isOn(RenderState.STENCILENABLE);
        DrawnSurface depth = targets.depth(testsDepth || testsStencil);
        if (!sampled.isEmpty() || targets.targets() != null) {
            draw = draw.withState((sampled.isEmpty() ? states.load(state) : states)
                    .targets(targets.targets())
                    .build());
        }
        Pass open = open(targets);
        add(open, draw);
        if (!sampled.isEmpty() && !open.countsByColor) {
            Draw colorless =
                    draw.withState(withoutColor(states.load(draw.state())).build());
            open.countsByColor = analysis.samplers(colorless, instancesOf(draw)).stream()
                    .anyMatch(each -> colorless.state().surface(each.sampler()) != null);
        }
        for (List<Plane> planes : sources) {
            if (read.add(planes)) {
                planes.forEach(plane -> open.sample(plane));
            }
        }
        Rect all = targets.bounds;
        area.set(state, new Letterbox(all.width(), all.height(), all));
        if (area.isEmpty()) {
            return;
        }
        var reach = new Rect(area.left(), area.top(), area.right(), area.bottom());
        if ((owned & Clear.TARGET) == 0) {
            writeColors(open, draw, targets, reach);
        }
        if (depth != null && testsDepth) {
            touch(open, depth.planes.getFirst(), reach, state.isOn(RenderState.ZWRITEENABLE));
        }
        if (depth != null && testsStencil) {
            touch(open, depth.planes.getLast(), reach, true);
        }
    }

    /** Returns the builder, with no colour written. */
    static StateBuilder withoutColor(StateBuilder state) {
        WRITE_MASKS.forEach(mask -> state.set(mask, 0));
        return state;
    }

    /** The way of nearly all draws in a frame without targets. */
    @SuppressWarnings("ReferenceEquality") // tables are shared, and one that is not is merely looked at again
    private boolean staysWithin(State state, Attachments targets) {
        if (targets != attached || pass == null || !journal.isOpen(pass) || targets.targets() != null) {
            return false;
        }
        StateTable renderStates = state.table(StateKind.RENDER);
        if (renderStates != harmless) {
            int needed = Clear.TARGET
                    | (state.isOn(RenderState.ZENABLE) ? Clear.ZBUFFER : 0)
                    | (state.isOn(RenderState.STENCILENABLE) ? Clear.STENCIL : 0);
            harmless = (needed & ~owned) == 0 ? renderStates : null;
        }
        return harmless != null;
    }

    private Pass open(Attachments targets) {
        if (pass == null || !journal.isOpen(pass) || !targets.equals(attached)) {
            pass = journal.beginPass();
            attached = targets;
            owned = 0;
            harmless = null;
            testedReach = null;
            read.clear();
            if (counter != null) {
                counter.accept(journal.tally(pass, queryId));
            }
        }
        return pass;
    }

    /** Binds a surface, a copy of it or its texels, and returns the planes that are then read. */
    private List<Plane> bind(Sampling sampling, DrawnSurface surface, Attachments targets) {
        Texture texture = asTexture(surface);
        if (texture != null) {
            states.texture(sampling.sampler(), texture);
            return List.of();
        }
        Surface all = surface.surface;
        int levels = sampling.mip() == TextureFilter.NONE ? 1 : all.levels();
        DrawnSurface source = surface;
        if (targets.has(surface)) {
            source = journal.create(
                    new Surface(-all.id(), all.format(), all.width(), all.height(), all.layers(), levels, 1));
            for (int i = 0; i < source.planes.size(); i++) {
                Plane plane = surface.planes.get(i);
                Rect bounds = plane.bounds;
                painter.copy(plane, bounds, source.planes.get(i), bounds, TextureFilter.POINT, false);
            }
            source.release();
        }
        states.surface(sampling.sampler(), source.surface);
        return source.planes(levels);
    }

    /** A surface that only earlier frames have drawn into is an ordinary texture, unless it is {@link Feedback}. */
    private @Nullable Texture asTexture(DrawnSurface surface) {
        Epoch now = journal.epoch();
        Carried known = carried.get(surface);
        if (known == null
                || known.changes() != surface.changes()
                || (known.texture() == null && known.epoch() != now.number())) {
            List<Version> versions = surface.planes.stream()
                    .flatMap(plane -> plane.versions().stream())
                    .toList();
            boolean isOld = versions.stream().noneMatch(version -> version.epoch.equals(now));
            boolean isDrawn = versions.stream().anyMatch(version -> version.recipe == null);
            known = new Carried(
                    surface.changes(),
                    now.number(),
                    isOld && isDrawn && !surface.keepsChanging(now, versions)
                            ? journal.carry(surface, versions)
                            : null);
            carried.put(surface, known);
        }
        return known.texture();
    }

    private void writeColors(Pass open, Draw draw, Attachments targets, Rect reach) {
        boolean all = true;
        for (int index = 0; index < targets.colors.size(); index++) {
            Plane plane = targets.colors.get(index);
            if (plane == null) {
                continue;
            }
            if ((draw.state().get(WRITE_MASKS.get(index)) & BlendState.ALL_CHANNELS) != 0
                    && !plane.isWrittenBy(open, reach)) {
                // Beyond the start of a pass, a closer look pays only if it may spare a readback.
                boolean isFirst = open.commands.size() == 1;
                Rect covered = plane.versions(reach).stream()
                                .anyMatch(version ->
                                        version.recipe == null && (isFirst || !version.epoch.equals(open.epoch)))
                        ? analysis.covered(draw, index, plane.image, area)
                        : null;
                if (covered == null) {
                    open.modify(plane, reach);
                } else {
                    open.overwrite(plane, covered, null);
                }
            }
            all &= plane.isWrittenBy(open, targets.bounds);
        }
        owned |= all ? Clear.TARGET : 0;
    }

    private void touch(Pass open, Plane plane, Rect reach, boolean writes) {
        if ((owned & plane.aspect) != 0) {
            return;
        }
        if (plane.aspect == Clear.ZBUFFER && (writes || !reach.equals(testedReach))) {
            plane.versions(reach).stream()
                    .filter(version -> version.order != open.order)
                    .forEach(open.depths::add);
            testedReach = reach;
        }
        if (writes) {
            open.modify(plane, reach);
            owned |= plane.isWrittenBy(open, plane.bounds) ? plane.aspect : 0;
        } else {
            open.read(plane, reach);
        }
    }
}
