package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.Indices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The encoder's choices for one list of indices.
 *
 * @param indices the list
 * @param earlier the entry whose indices come before these in the pool that copies draw on
 * @param copies the runs that are copied, in order; all other indices are literals
 */
public record IndexPlan(Indices indices, @Nullable IndexEntry earlier, List<Copy> copies) {
    /** So many indices from a place in the list, each a constant more than the one that far back in the pool. */
    public record Copy(int start, int length, int distance) {}

    public static IndexPlan literal(Indices indices) {
        return new IndexPlan(indices, null, List.of());
    }
}
