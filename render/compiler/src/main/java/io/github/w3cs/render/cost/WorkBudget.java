package io.github.w3cs.render.cost;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.pass.Work;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Letterbox;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.UniformWriter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a frame that is too much work, before any of it is drawn. A step is about one operation on one float.
 *
 * <p>What vertices and clears cost is plain to see, but only its shaded corners tell how many pixels a primitive
 * covers. So a few primitives are picked at random, each the more likely the more it could cost, and more are picked
 * only while these suggest that the frame is near the budget.
 */
public final class WorkBudget {
    /** The steps that a frame may take. */
    public static final long STEPS = 1L << 38;
    /** What a pixel of a primitive costs beside its shader. */
    public static final int PIXEL_STEPS = 64;
    /** About a second of a processor. Work below this is not worth measuring. */
    public static final long SLIGHT_STEPS = 1L << 33;

    private static final int CLEARED_PIXEL_STEPS = 16;
    private static final int PRIMITIVE_STEPS = 256;
    /** Vertices are not always shaded side by side, so each of their steps counts as several. */
    private static final int VERTEX_WEIGHT = 8;

    private static final int FIRST_PROBES = 64;
    private static final int PROBE_GROWTH = 8;
    /** Behind a vertex shader that is longer than this, every primitive is taken to cover all that it could. */
    private static final int LONGEST_PROBE = 1 << 14;
    /** A primitive that could cost this much is always measured. */
    private static final long HEAVY_STEPS = STEPS / 16;
    /** Probes that each stand for less than heavy work overshoot by this factor less than once in 10^15 frames. */
    private static final int SURELY_OVER = 4;

    private static final int MAX_PIPELINES = 2048;

    private final IdentityHashMap<Pipeline, Costs> costs = new IdentityHashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final UniformWriter writer = new UniformWriter();
    private final DrawArea area = new DrawArea();
    private final Random random = new Random();
    private float[] uniforms = new float[0];
    private int draws;
    private double known;
    /** What the pixels would cost if every primitive covered its draw's whole area. */
    private double worst;

    private static final class Costs {
        final Pipeline pipeline;
        final ShaderCost vertex;
        final ShaderCost pixel;

        @Nullable
        Coverage coverage;

        Costs(Pipeline pipeline) {
            this.pipeline = pipeline;
            vertex = new ShaderCost(pipeline.program().vertex());
            pixel = new ShaderCost(pipeline.program().pixel());
        }
    }

    /** A draw whose pixels are not counted yet. The same entry serves a draw of every frame. */
    @SuppressWarnings("NullAway.Init") // add() fills it
    private static final class Entry {
        Draw draw;

        @Nullable
        Draw instances;

        int primitives;
        Costs costs;
        Letterbox box;
        double pixelSteps;
        double worstPrimitive;
    }

    /** {@return the refusal of a frame that passes the budget} */
    public static RenderException exceeded() {
        return new RenderException(
                Reason.LIMIT,
                "the frame passes the budget of work: its pixels, shaders and loops would take more than "
                        + STEPS / 1_000_000_000 + " billion steps");
    }

    /** Throws if the thread that asked for some work has been interrupted, which it then still is. */
    public static void stopIfInterrupted(Thread caller) {
        if (caller.isInterrupted()) {
            throw new RenderException(Reason.INTERRUPTED, "rendering was interrupted");
        }
    }

    /** Starts afresh with the clears and transfers of some work. The executor then adds each of its draws. */
    public void begin(List<Work> work) {
        draws = 0;
        known = 0;
        worst = 0;
        for (Work step : work) {
            if (step instanceof Work.Transfer transfer) {
                spend(CLEARED_PIXEL_STEPS * pixels(transfer.area()));
            } else if (step instanceof Work.Pass pass) {
                addClears(pass.commands(), pass.box());
            }
        }
    }

    private void addClears(List<Command> commands, Letterbox box) {
        for (Command command : commands) {
            if (command instanceof Clear clear) {
                clear.areas(box.sourceWidth(), box.sourceHeight())
                        .forEach(part -> spend(PRIMITIVE_STEPS + CLEARED_PIXEL_STEPS * pixels(box.map(part))));
            }
        }
    }

    private static double pixels(Rect part) {
        return (double) part.width() * part.height();
    }

    /** Adds a draw of a pass, and throws if what is known so far passes the budget. */
    public void add(Work.Pass pass, Draw draw, Pipeline pipeline) {
        Letterbox box = pass.box();
        if (area.set(draw.state(), box).isEmpty()) {
            return;
        }
        if (costs.size() == MAX_PIPELINES) {
            costs.clear();
        }
        if (draws == entries.size()) {
            entries.add(new Entry());
        }
        Entry entry = entries.get(draws);
        entry.draw = draw;
        entry.box = box;
        entry.instances = pass.instances(draw);
        int copies = entry.instances == null ? 1 : entry.instances.vertexCount();
        entry.costs = costs.computeIfAbsent(pipeline, Costs::new);
        if (entry.costs.vertex.loops() || entry.costs.pixel.loops()) {
            writeUniforms(entry);
        }
        double vertexSteps = entry.costs.vertex.steps(uniforms);
        spend(copies
                * (VERTEX_WEIGHT * (vertexSteps + 1) * draw.vertexCount()
                        + (double) PRIMITIVE_STEPS * draw.primitiveCount()));
        entry.primitives = copies * draw.primitiveCount(); // within the budget, so within an int
        entry.pixelSteps = PIXEL_STEPS + entry.costs.pixel.steps(uniforms);
        entry.worstPrimitive = entry.pixelSteps * (area.right() - area.left()) * (area.bottom() - area.top());
        if (vertexSteps > LONGEST_PROBE) {
            spend(entry.worstPrimitive * entry.primitives);
        } else {
            worst += entry.worstPrimitive * entry.primitives;
            draws++;
        }
    }

    /** Throws if the work passes the budget, and otherwise returns roughly how many steps it takes. */
    public double check() {
        entries.subList(draws, entries.size()).clear();
        double left = STEPS - known;
        if (worst <= Math.min(left, SLIGHT_STEPS)) {
            return known + worst;
        }
        for (double stride = Math.min(worst / FIRST_PROBES, FIRST_PROBES * (double) STEPS); ; stride /= PROBE_GROWTH) {
            double estimate = estimate(stride, left);
            if (estimate < left / 2 || measuresAll(stride)) {
                return known + estimate;
            } else if (stride <= HEAVY_STEPS && estimate > SURELY_OVER * STEPS) {
                throw exceeded();
            }
        }
    }

    /** Probes one primitive for each {@code stride} of the worst case, and throws if those alone cost too much. */
    private double estimate(double stride, double left) {
        double measured = 0;
        double guessed = 0;
        double next = stride * random.nextDouble();
        for (int i = 0; i < draws; i++) {
            Entry entry = entries.get(i);
            int primitives = entry.primitives;
            if (isMeasured(entry, stride)) {
                writeUniforms(entry);
                for (int primitive = 0; primitive < primitives; primitive++) {
                    measured += probe(entry, primitive);
                    if (measured > left) {
                        throw exceeded();
                    }
                }
                continue;
            }
            double span = entry.worstPrimitive * primitives;
            if (next < span) {
                writeUniforms(entry);
            }
            for (; next < span; next += stride * (0.5 + random.nextDouble())) {
                int primitive = Math.min((int) (next / entry.worstPrimitive), primitives - 1);
                guessed += probe(entry, primitive) / entry.worstPrimitive * stride;
            }
            next -= span;
        }
        return measured + guessed;
    }

    private static boolean isMeasured(Entry entry, double stride) {
        return entry.worstPrimitive >= Math.min(stride, HEAVY_STEPS);
    }

    private boolean measuresAll(double stride) {
        return entries.stream().allMatch(entry -> isMeasured(entry, stride));
    }

    private double probe(Entry entry, int primitive) {
        stopIfInterrupted(Thread.currentThread());
        Coverage coverage = entry.costs.coverage;
        if (coverage == null) {
            coverage = new Coverage(entry.costs.pipeline);
            entry.costs.coverage = coverage;
        }
        return entry.pixelSteps * coverage.of(entry.draw, entry.instances, entry.box, uniforms, primitive);
    }

    private void writeUniforms(Entry entry) {
        int size = entry.costs.pipeline.uniforms().size();
        uniforms = uniforms.length < size ? new float[size] : uniforms;
        writer.write(entry.costs.pipeline.uniforms(), entry.draw.state(), entry.box, uniforms, 0);
    }

    private void spend(double steps) {
        known += steps;
        if (known > STEPS) {
            throw exceeded();
        }
    }
}
