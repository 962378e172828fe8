package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;

/** Reads the fields of {@code D3DVIEWPORT9} without making an object for each draw. */
final class ViewportWords {
    private ViewportWords() {}

    static long x(State state) {
        return unsigned(state, 0, 0);
    }

    static long y(State state) {
        return unsigned(state, 1, 0);
    }

    static long width(State state, int targetWidth) {
        return unsigned(state, 2, targetWidth);
    }

    static long height(State state, int targetHeight) {
        return unsigned(state, 3, targetHeight);
    }

    static float minZ(State state) {
        return depth(state, 4, 0);
    }

    static float maxZ(State state) {
        return depth(state, 5, 1);
    }

    private static float depth(State state, int word, float otherwise) {
        float depth = Float.intBitsToFloat((int) unsigned(state, word, Float.floatToRawIntBits(otherwise)));
        return depth > 0 ? Math.min(depth, 1) : 0;
    }

    private static long unsigned(State state, int word, int otherwise) {
        StateTable table = state.table(StateKind.VIEWPORT);
        return (table.size() == 0 ? otherwise : table.word(0, word)) & 0xFFFFFFFFL;
    }
}
