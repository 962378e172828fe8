package io.github.w3cs.fast.v1;

import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.VertexLayout;
import org.jspecify.annotations.Nullable;

/**
 * How far binary16 steps may leave some vertices from their source.
 *
 * @param layout the layout of the vertices
 * @param budget one error, for the words that may take steps
 */
record Leeway(VertexLayout layout, Budget budget) {
    /** Returns what steps can use of a budget, or null if that is nothing. */
    static @Nullable Leeway within(VertexLayout layout, Budget budget) {
        Budget usable = budget.withPosition(0).levelled(Kernels.FINEST_ERROR);
        return usable.isExact() || layout.stride() % Float.BYTES != 0 ? null : new Leeway(layout, usable);
    }

    boolean allows(Leeway spent) {
        return layout.equals(spent.layout) && budget.allows(spent.budget);
    }

    /** Returns the mask of the words that may take steps. */
    byte[] words() {
        return Kernels.approximableWords(layout, word -> budget.at(word) > 0);
    }
}
