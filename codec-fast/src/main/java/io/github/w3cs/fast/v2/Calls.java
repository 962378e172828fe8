package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.records.ClearWords;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.wire.Opcode;
import java.util.function.IntUnaryOperator;

/**
 * The words of a command's call: an opcode of version 1, then its arguments. Any command but a draw
 * has the payload of its version 1 record as arguments.
 */
final class Calls {
    static final int DRAW = Opcode.DRAW_PRIMITIVE.id();

    private Calls() {}

    static int[] words(Command command) {
        return switch (command) {
            case Clear clear -> call(ClearWords.opcode(clear), ClearWords.write(clear));
            case Draw draw ->
                new int[] {
                    DRAW,
                    draw.primitive().id(),
                    draw.layout().fvf(),
                    draw.layout().stride(),
                    draw.minVertex()
                };
            default -> throw new UnsupportedOperationException("surfaces and queries are not supported");
        };
    }

    private static int[] call(Opcode opcode, int[] record) {
        int[] words = new int[1 + record.length];
        words[0] = opcode.id();
        System.arraycopy(record, 0, words, 1, record.length);
        return words;
    }

    /** The command, other than a draw, that some words stand for. */
    static Command command(State state, IntUnaryOperator words) {
        int opcode = words.applyAsInt(0);
        IntUnaryOperator record = index -> words.applyAsInt(1 + index);
        if (opcode == Opcode.CLEAR.id()) {
            return ClearWords.read(state, 0, record);
        } else if (opcode == Opcode.CLEAR_RECTANGLES.id() && ClearWords.isCount(record.applyAsInt(0))) {
            return ClearWords.read(state, record.applyAsInt(0), record);
        }
        throw new IllegalArgumentException("opcode " + opcode + " with these arguments is not a known call");
    }

    /** Whether two commands surely have the same call; a quick test. */
    static boolean same(Command a, Command b) {
        return a instanceof Draw x
                && b instanceof Draw y
                && x.primitive() == y.primitive()
                && x.layout().equals(y.layout())
                && x.minVertex() == y.minVertex();
    }
}
