package io.github.w3cs.frame;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What most draws have in common with the one before: all state but the world matrices and the textures. */
final class Shared {
    private static final int TARGET = StateKind.TARGET.index();
    private static final int SAMPLED = StateKind.SAMPLED_SURFACE.index();

    /** By kind, the table in which nothing is set. */
    static final StateTable[] EMPTY = emptyTables();

    private final StateTable[] tables; // it may end early, so that fixed function does not pay for the later kinds
    final int tablesHash;
    final @Nullable Blob vertexShader;
    final @Nullable Blob pixelShader;
    private @Nullable BoundSurfaces surfaces; // read when first asked for; threads that race make equal ones

    Shared(StateTable[] tables, int tablesHash, @Nullable Blob vertexShader, @Nullable Blob pixelShader) {
        this.tablesHash = tablesHash;
        this.tables = tables;
        this.vertexShader = vertexShader;
        this.pixelShader = pixelShader;
    }

    private static StateTable[] emptyTables() {
        StateKind[] kinds = StateKind.values();
        StateTable[] empty = new StateTable[kinds.length];
        for (StateKind kind : kinds) {
            empty[kind.index()] = new StateTable(kind, new int[0], 0);
        }
        return empty;
    }

    StateTable table(int kind) {
        return kind < tables.length ? tables[kind] : EMPTY[kind];
    }

    /** Returns a number of kinds after which no table sets anything. */
    int kinds() {
        return tables.length;
    }

    BoundSurfaces surfaces() {
        return surfaces(BoundSurfaces.NONE);
    }

    /** Takes over those of a neighbour if it has the same ones, as draws that differ in their constants do. */
    BoundSurfaces surfaces(BoundSurfaces neighbour) {
        BoundSurfaces known = surfaces;
        if (known == null) {
            known = neighbour.orOf(table(TARGET), table(SAMPLED));
            surfaces = known;
        }
        return known;
    }

    /** The hash of some tables is the sum of theirs, each weighted, so that one can be swapped for another. */
    static int weightedHash(StateTable table) {
        return table.hashCode() * (2 * table.kind().index() + 1);
    }

    static int hash(int tablesHash, @Nullable Blob vertexShader, @Nullable Blob pixelShader) {
        return (tablesHash * 31 + Objects.hashCode(vertexShader)) * 31 + Objects.hashCode(pixelShader);
    }

    boolean sameAs(Shared other) {
        return tables.length < other.tables.length
                ? holds(other.tables, other.tables.length, other.vertexShader, other.pixelShader)
                : other.holds(tables, tables.length, vertexShader, pixelShader);
    }

    /** Compares the first {@code kinds} tables, which must be all that either side has. */
    boolean holds(StateTable[] otherTables, int kinds, @Nullable Blob vertex, @Nullable Blob pixel) {
        int kind = 0;
        while (kind < kinds && table(kind).equals(otherTables[kind])) {
            kind++;
        }
        return kind == kinds && Objects.equals(vertexShader, vertex) && Objects.equals(pixelShader, pixel);
    }
}
