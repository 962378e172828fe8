package io.github.w3cs.fast.v2.format;

/**
 * The earlier vertices that a blob is predicted from, lined up with its own rows: each reference
 * as it stands, or one table that a map draws from all of them. Table 0 is the blob itself.
 */
public final class Tables {
    private final Planes[] tables;

    /** Lines up the references of a plan, whose map and shapes have been checked, with the blob {@code own}. */
    public Tables(VertexPlan plan, Planes own) {
        int[] map = plan.map;
        tables = new Planes[1 + (map == null ? plan.references.length : 1)];
        tables[0] = own;
        for (int table = 1; table < tables.length; table++) {
            tables[table] = map == null ? plan.references[table - 1].planes : mapped(plan, map);
        }
    }

    private static Planes mapped(VertexPlan plan, int[] map) {
        Planes mapped = Planes.blank(plan.shape, plan.rows);
        int period = plan.period;
        for (int element = 0, run; element < map.length; element += run) {
            int reference = 0;
            int source = map[element];
            while (source >= plan.references[reference].rows / period) {
                source -= plan.references[reference++].rows / period;
            }
            Planes from = plan.references[reference].planes;
            int longest = Math.min(map.length - element, from.rows / period - source);
            for (run = 1; run < longest && map[element + run] == map[element] + run; ) {
                run++;
            }
            mapped.copyRows(from, source * period, element * period, run * period);
        }
        return mapped;
    }

    /** The number of the last table. */
    public int count() {
        return tables.length - 1;
    }

    public Planes get(int table) {
        return tables[table];
    }
}
