package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.Terms;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.format.VertexPlan;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Draw;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Chooses how to predict each new blob of vertices. Nothing here is part of the format. */
public final class VertexPlanner {
    /** Blobs with fewer vertices cannot pay for fitted weights. */
    public static final int FEWEST_FOR_POSES = 12;

    private static final int FEWEST_ELEMENTS = 3;
    private static final int LARGE_MESH = 64;
    private static final int RETRY_INTERVAL = 16;

    private final RigSchool school = new RigSchool();
    private final ColumnTuner tuner = new ColumnTuner(school);
    private final PosePlanner poses = new PosePlanner();
    private final ElementPlanner elements = new ElementPlanner();

    /**
     * Plans a draw's vertices.
     *
     * @param pins what holds the positions in place, if the budget lets them move
     * @param nearby blobs that stood at or near this draw's place in an earlier frame, the likeliest first
     */
    public VertexPlan plan(
            Draw draw,
            Budget budget,
            @Nullable Pins pins,
            Mesh mesh,
            List<VertexEntry> nearby,
            Predicate<Entry> nameable) {
        Source source = mesh.format.read(draw.vertices(), budget, pins);
        int period = period(draw);
        boolean retry = mesh.planned++ % RETRY_INTERVAL == 1;
        Candidate posed = null;
        if (source.rows >= FEWEST_FOR_POSES && (retry || !mesh.prefersElements) && mesh.hasPose(nameable)) {
            posed = poses.plan(source, mesh, nameable);
        }
        Candidate best = posed;
        if (best == null || period > 1 || source.rows < LARGE_MESH || draw.indices() == null) {
            best = cheaper(best, byElements(source, period, nearby));
            mesh.prefersElements = posed == null ? mesh.prefersElements : !best.equals(posed);
        }
        VertexPlan plan = best.plan();
        for (int field = 0; field < plan.fields.length; field++) {
            Rig rig = plan.fields[field].rig;
            if (rig != null && mesh.fields[field].current() == null) {
                mesh.fields[field].adopt(rig);
            }
        }
        tuner.attach(plan, source.ties, best.equals(posed) ? mesh : null);
        return plan;
    }

    /** Plans vertices of which the receiver has most: each row is predicted to be the one that it is mapped to. */
    public VertexPlan plan(Draw draw, Budget budget, @Nullable Pins pins, Mesh mesh, Slices.Overlap overlap) {
        Source source = mesh.format.read(draw.vertices(), budget, pins);
        VertexPlan plan = source.blankPlan(1);
        plan.references = overlap.references();
        plan.map = overlap.map();
        Planes mapped = new Tables(plan, source.planes).get(1);
        for (int field = 0; field < plan.fields.length; field++) {
            VertexPlan.Field choices = plan.fields[field];
            choices.copyOf = source.isCopy(mapped, field) ? 1 : 0;
            choices.columns = new Column[choices.copyOf == 0 ? source.shape.lanes(field) : 0];
            for (int lane = 0; lane < choices.columns.length; lane++) {
                choices.columns[lane] = source.column(field, lane, 1);
                choices.columns[lane].terms = Terms.whole(1, 0, 1);
            }
        }
        tuner.attach(plan, source.ties, null);
        tuner.probeClosely();
        return plan;
    }

    /** Does one frame's share of learning. */
    public void learn() {
        school.work();
    }

    private Candidate byElements(Source source, int period, List<VertexEntry> nearby) {
        VertexEntry[] earlier = nearby.stream()
                .filter(entry -> entry.shape.equals(source.shape) && entry.rows >= period)
                .limit(VertexPlan.MAX_ROWS / source.rows)
                .toArray(VertexEntry[]::new);
        Candidate best = earlier.length == 0 ? null : elements.plan(source, period, earlier);
        // What took more than a third of the raw bits may have had nothing to do with this blob.
        if (best == null || best.bits() > Integer.SIZE / 3.0 * source.rows * source.shape.stride()) {
            VertexEntry[] none = {};
            best = cheaper(best, elements.plan(source, period, none));
            best = period == 1 ? best : cheaper(best, elements.plan(source, 1, none));
        }
        return best;
    }

    private static Candidate cheaper(@Nullable Candidate first, Candidate second) {
        return first != null && first.bits() <= second.bits() ? first : second;
    }

    /** The vertices in one of the separate lines, triangles or quads that a draw is made of, or 1. */
    static int period(Draw draw) {
        int vertices = draw.vertexCount();
        int period = switch (draw.primitive()) {
            case LINELIST, TRIANGLESTRIP -> draw.elementCount() == vertices ? 2 : 1;
            case TRIANGLELIST -> {
                if (draw.indices() == null) {
                    yield vertices % 6 == 0 ? 6 : 3;
                }
                yield 2 * draw.elementCount() == 3 * vertices && isQuads(draw) ? 4 : 1;
            }
            default -> 1;
        };
        return vertices % period == 0 && vertices >= FEWEST_ELEMENTS * period ? period : 1;
    }

    private static boolean isQuads(Draw draw) {
        for (int element = 0; element < Math.min(draw.elementCount(), 48); element++) {
            if (draw.vertexAt(element) / 4 != element / 6) {
                return false;
            }
        }
        return true;
    }
}
