package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.Indices;
import org.jspecify.annotations.Nullable;

/**
 * What an encoder wants a unit to say. {@link UnitSyntax} asks as it writes, so each answer can take
 * what has been written so far into account. Items are the unit's definitions, or its commands.
 */
public interface Script {
    int items();

    /** The list that a definition adds to: rigs, indices or vertices. */
    int listOf(int definition);

    /** The id of the reliable blob that a definition adopts, or 0 if it is coded. */
    int storedAs(int definition);

    /** The shape of the vertices that a definition adopts. */
    Shape shape(int definition);

    /** The command of the base to predict an item from, or -1 for the command before it. */
    int template(int item);

    /** Whether an entry, or its absence, can serve as a part of an item. */
    boolean fits(int item, int part, @Nullable Entry entry);

    /** An entry that fits and that the unit may name. */
    @Nullable
    Entry find(int item, int part);

    /** A unit that lists an entry which the open unit does not: its serial times 2^32, plus the index. */
    long placeOf(Entry entry);

    int[] cells(int item, int part);

    Indices indices(int item);

    IndexPlan indexPlan(int item);

    VertexPlan vertices(int item, @Nullable VertexEntry predicted);

    Rig rig(int item);

    /** Whether the open unit may name an entry. */
    boolean canName(Entry entry);

    /** Reports the entry that a definition made. */
    void defined(int item, int part, Entry entry);
}
