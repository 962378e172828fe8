package io.github.w3cs.frame;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What most draws have in common with the one before: all state but the world matrices and the textures. */
final class Shared {
    private static final int TARGET = StateKind.TARGET.index();
    private static final int SAMPLED = StateKind.SAMPLED_SURFACE.index();

    final StateTable[] tables;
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

    BoundSurfaces surfaces() {
        return surfaces(BoundSurfaces.NONE);
    }

    /** Takes over those of a neighbour if it has the same ones, as draws that differ in their constants do. */
    BoundSurfaces surfaces(BoundSurfaces neighbour) {
        BoundSurfaces known = surfaces;
        if (known == null) {
            known = neighbour.orOf(tables[TARGET], tables[SAMPLED]);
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

    boolean holds(StateTable[] otherTables, @Nullable Blob vertex, @Nullable Blob pixel) {
        int index = 0;
        while (index < tables.length && tables[index].equals(otherTables[index])) {
            index++;
        }
        return index == tables.length && Objects.equals(vertexShader, vertex) && Objects.equals(pixelShader, pixel);
    }
}
