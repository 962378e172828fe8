package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Column;
import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Tables;
import io.github.w3cs.fast.v2.format.Terms;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.fast.v2.format.VertexPlan;
import java.util.Arrays;
import java.util.function.Predicate;

/** Plans a blob as a blend of the nearest poses of its mesh. */
final class PosePlanner {
    /** Which poses to offer the fit, by nearness. Some lie farther off, since a long baseline amplifies less noise. */
    private static final int[] RANKS = {0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 14, 18, 23, 29, 36, 44};

    private static final double AFFINE_MARGIN = 0.8;
    private static final int AFFINE_POSES = 8;
    private static final int COPY_TRIES = 3;
    private static final int RETRY_INTERVAL = 16;

    /** Below this many bits a residual, a better prediction cannot pay for its terms. */
    private static final double GOOD_ENOUGH = 0.6;

    /** Only a blend gives pinned positions back exactly, and with more than this share of them that decides. */
    private static final double PINNED_FOR_BLEND = 0.2;

    private static final Column[] NO_COLUMNS = {};

    private final PoseFit fit = new PoseFit();

    Candidate plan(Source source, Mesh mesh, Predicate<Entry> nameable) {
        VertexPlan plan = source.blankPlan(1);
        int wanted = isSettled(mesh) && mesh.affineLead > 0 ? AFFINE_POSES : RANKS[RANKS.length - 1] + 1;
        plan.references = spread(mesh.nearest(source, wanted, nameable), VertexPlan.MAX_ROWS / source.rows);
        Tables tables = new Tables(plan, source.planes);
        Column[] above = NO_COLUMNS;
        double bits = 0;
        for (int field = 0; field < plan.fields.length; field++) {
            VertexPlan.Field choices = plan.fields[field];
            for (int table = 1; table <= Math.min(COPY_TRIES, tables.count()) && choices.copyOf == 0; table++) {
                choices.copyOf = source.isCopy(tables.get(table), field) ? table : 0;
            }
            if (choices.copyOf == 0) {
                Rig rig = mesh.fields[field].fitTwins(source, field);
                fit.start(source, tables, field, rig);
                PoseFit.Result best = field == 0 ? positions(source, mesh) : attribute(mesh, above, rig);
                choices.rig = mesh.fields[field].entry(nameable);
                choices.columns = best.columns();
                above = best.columns();
                bits += best.bits();
            }
        }
        dropUnused(plan);
        return new Candidate(plan, bits);
    }

    private static VertexEntry[] spread(VertexEntry[] nearest, int most) {
        VertexEntry[] chosen = new VertexEntry[Math.min(Math.min(RANKS.length, most), nearest.length)];
        Arrays.setAll(chosen, i -> nearest[Math.min(RANKS[i], nearest.length - chosen.length + i)]);
        return chosen;
    }

    /** Whether one kind of fit has won often enough that the other need not be tried this time. */
    private static boolean isSettled(Mesh mesh) {
        return Math.abs(mesh.affineLead) == 2 && mesh.planned % RETRY_INTERVAL != 0;
    }

    /** Keyframes blend with one weight a pose; a skin in world space needs a matrix. */
    private PoseFit.Result positions(Source source, Mesh mesh) {
        if (source.ties != null && source.ties.pinnedShare() > PINNED_FOR_BLEND) {
            return fit.blend();
        }
        if (isSettled(mesh)) {
            return mesh.affineLead > 0 ? fit.affine() : fit.blend();
        }
        PoseFit.Result blend = fit.blend();
        PoseFit.Result affine = fit.affine();
        // A matrix has more weights with which to flatter itself on the sample.
        boolean affineWins = affine.bits() < AFFINE_MARGIN * blend.bits();
        mesh.affineLead = Math.max(-2, Math.min(mesh.affineLead + (affineWins ? 1 : -1), 2));
        return affineWins ? affine : blend;
    }

    /** Normals usually follow the weights of the positions. */
    private PoseFit.Result attribute(Mesh mesh, Column[] above, Rig rig) {
        PoseFit.Result inherited = fit.like(above);
        if (inherited.bits() < GOOD_ENOUGH * rig.order.length * inherited.columns().length) {
            return inherited;
        }
        PoseFit.Result own = mesh.affineLead > 0 ? fit.affine() : fit.blend();
        return inherited.orCheaper(own).orCheaper(fit.like(NO_COLUMNS));
    }

    private static void dropUnused(VertexPlan plan) {
        int[] renumbered = new int[plan.references.length + 1];
        for (VertexPlan.Field field : plan.fields) {
            renumbered[field.copyOf] = 1;
            for (Column column : field.columns) {
                for (int table : column.terms.tables) {
                    renumbered[table] = 1;
                }
            }
        }
        renumbered[0] = 0;
        VertexEntry[] used = new VertexEntry[plan.references.length];
        int count = 0;
        for (int table = 1; table < renumbered.length; table++) {
            if (renumbered[table] != 0) {
                used[count++] = plan.references[table - 1];
                renumbered[table] = count;
            }
        }
        plan.references = Arrays.copyOf(used, count);
        for (VertexPlan.Field field : plan.fields) {
            field.copyOf = renumbered[field.copyOf];
            for (Column column : field.columns) {
                Terms terms = column.terms;
                int[] tables = new int[terms.count()];
                Arrays.setAll(tables, term -> renumbered[terms.tables[term]]);
                column.terms = new Terms(tables, terms.offsets, terms.weights, terms.exponent);
            }
        }
    }
}
