package io.github.w3cs.reference.v2;

import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import java.util.List;

/** The parts of a command, which also number a unit's lists: the table of section 15. */
final class Parts {
    static final int RIGS = 0;
    static final int CALL = 1;
    static final int BINDINGS = 2;
    static final int INDICES = 3;
    static final int VERTICES = 4;
    static final int FIRST_STATE = 5;
    static final List<StateKind> KINDS = List.of(StateKind.values());
    static final int END = FIRST_STATE + KINDS.size();

    /** The slot of the bindings that has the vertex shader; the textures come before it. */
    static final int VERTEX_SHADER = State.SAMPLERS;

    static final int PIXEL_SHADER = VERTEX_SHADER + 1;

    private static final int PLAIN_SLOTS = 1024;

    private Parts() {}

    static StateKind kind(int part) {
        return KINDS.get(part - FIRST_STATE);
    }

    static int slots(int part) {
        return part < FIRST_STATE ? PLAIN_SLOTS : kind(part).slots();
    }

    static int words(int part) {
        return part < FIRST_STATE ? 1 : kind(part).words();
    }

    /** {@return the index of EDIT_COUNT and SLOT_GAP} */
    static int editContext(int part) {
        return words(part) > 1 ? 0 : part < FIRST_STATE ? 1 : 2;
    }

    /** {@return the index of WORD for a slot of one word} */
    static int wordContext(int part) {
        return part == CALL ? 0 : part == BINDINGS ? 1 : 2;
    }

    /** {@return the index of WORD for a word of a block} */
    static int wordContext(int part, int word, boolean moving) {
        return words(part) != 16 ? 3 : (word < 12 ? 4 : 7) + (moving ? 1 : 0);
    }

    /** {@return the {@code use} with which a command names an entry of a part} */
    static int use(int part) {
        return part == VERTICES ? 1 : 3;
    }
}
