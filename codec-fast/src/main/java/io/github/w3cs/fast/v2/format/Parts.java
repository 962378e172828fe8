package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.util.List;

/** The numbers of a command's parts, each of which is one entry or absent. A unit keeps a list for each. */
public final class Parts {
    /** Rigs have a list, but are no part of a command. */
    public static final int RIGS = 0;

    public static final int CALL = 1;
    public static final int BINDINGS = 2;
    public static final int INDICES = 3;
    public static final int VERTICES = 4;

    /** The kinds of state follow, in the order of {@link #KINDS}. */
    public static final int FIRST_STATE = 5;

    private static final StateKind[] KINDS = StateKind.values();

    public static final int COUNT = FIRST_STATE + KINDS.length;

    /** The slot of the bindings that has the vertex shader's blob. Those before it have the samplers' textures. */
    public static final int VERTEX_SHADER = State.SAMPLERS;

    public static final int PIXEL_SHADER = VERTEX_SHADER + 1;

    /** Slots of the call and of the bindings. */
    private static final int WORD_SLOTS = 1024;

    private Parts() {}

    public static StateKind kind(int part) {
        return KINDS[part - FIRST_STATE];
    }

    public static int of(StateKind kind) {
        return FIRST_STATE + List.of(KINDS).indexOf(kind);
    }

    /** Words in a slot of a part that is a table. */
    public static int words(int part) {
        return part < FIRST_STATE ? 1 : kind(part).words();
    }

    static int slots(int part) {
        return part < FIRST_STATE ? WORD_SLOTS : kind(part).slots();
    }
}
