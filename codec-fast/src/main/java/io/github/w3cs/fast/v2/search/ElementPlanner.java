package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;

/** Plans a blob as a run of small, similar elements: particles, glyphs, tiles, or single vertices. */
final class ElementPlanner {
    private static final int FEWEST_TO_MATCH = 4;
    private static final int FEWEST_FOR_TWINS = 16;
    private static final int TWIN_BITS = 7;

    private final ColumnSearch search = new ColumnSearch();

    /** Plans from earlier blobs, the likeliest first, or from nothing. */
    Candidate plan(Source source, int period, VertexEntry[] earlier) {
        Candidate matched = plan(source, period, earlier, true);
        if (matched.plan().map == null) {
            return matched;
        }
        // Where particles move farther than they are apart, the nearest is the wrong one and the same place is right.
        Candidate inPlace = plan(source, period, earlier, false);
        return inPlace.bits() <= matched.bits() ? inPlace : matched;
    }

    private Candidate plan(Source source, int period, VertexEntry[] earlier, boolean byDistance) {
        VertexPlan plan = source.blankPlan(period);
        double bits = earlier.length == 0 ? 0 : match(source, plan, earlier, byDistance);
        Tables tables = new Tables(plan, source.planes);
        for (int field = 0; field < plan.fields.length; field++) {
            VertexPlan.Field choices = plan.fields[field];
            if (tables.count() > 0 && source.isCopy(tables.get(1), field)) {
                choices.copyOf = 1;
                continue;
            }
            if (earlier.length == 0 && period == 1 && source.rows >= FEWEST_FOR_TWINS) {
                Rig rig = Rig.ofTwins(Twins.find(source, field, null));
                int twins = source.rows - rig.order.length;
                // A constant field is cheaper still as a prediction.
                choices.rig = 8 * twins > source.rows && rig.order.length > 1 ? rig : null;
                bits += choices.rig == null ? 0 : source.rows + TWIN_BITS * twins;
            }
            bits += search.plan(source, plan, tables, field);
        }
        return new Candidate(plan, bits);
    }

    private static double match(Source source, VertexPlan plan, VertexEntry[] earlier, boolean byDistance) {
        int elements = source.rows / plan.period;
        int[] map = new int[elements];
        if (byDistance && elements >= FEWEST_TO_MATCH && (plan.period > 1 || earlier[0].rows != source.rows)) {
            map = new ElementMatcher(source, earlier, plan.period).map();
        } else {
            Arrays.setAll(map, element -> Math.min(element, earlier[0].rows / plan.period - 1));
        }
        int farthest = 0;
        int shifts = 0;
        for (int element = 0; element < elements; element++) {
            farthest = Math.max(farthest, map[element]);
            shifts += map[element] == (element == 0 ? 0 : map[element - 1] + 1) ? 0 : 1;
        }
        int used = 0;
        for (int covered = 0; covered <= farthest; used++) {
            covered += earlier[used].rows / plan.period;
        }
        plan.references = Arrays.copyOf(earlier, used);
        plan.map = shifts == 0 && earlier[0].rows == source.rows ? null : map;
        return 8.0 * shifts + 12.0 * used;
    }
}
