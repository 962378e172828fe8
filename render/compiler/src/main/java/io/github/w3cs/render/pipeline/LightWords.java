package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;

/** Reads the fields of {@code D3DLIGHT9} without making objects for each draw. */
final class LightWords {
    static final int DIFFUSE = 1;
    static final int POSITION = 13;
    static final int DIRECTION = 16;
    static final int RANGE = 19;
    static final int FALLOFF = 20;
    static final int ATTENUATION = 21;
    static final int THETA = 24;
    static final int PHI = 25;

    private static final StateTable NEVER_SET =
            State.builder().light(0, Light.DEFAULT).build().table(StateKind.LIGHT);

    private LightWords() {}

    static int type(State state, int light) {
        return word(state, light, 0);
    }

    static float get(State state, int light, int word) {
        return Float.intBitsToFloat(word(state, light, word));
    }

    private static int word(State state, int light, int word) {
        StateTable table = state.table(StateKind.LIGHT);
        int entry = table.find(light);
        return entry < 0 ? NEVER_SET.word(0, word) : table.word(entry, word);
    }
}
