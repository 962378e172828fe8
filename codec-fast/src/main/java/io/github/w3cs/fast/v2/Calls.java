package io.github.w3cs.fast.v2;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.fast.records.CommandWords;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The words of a command's call: an opcode of version 1, then its arguments. Any command but a draw
 * has the payload of its version 1 record as arguments.
 */
final class Calls {
    static final int DRAW = Opcode.DRAW_PRIMITIVE.id();

    // The slots of a draw's call.
    private static final int PRIMITIVE = 1;
    private static final int FVF = 2;
    private static final int STRIDE = 3;
    private static final int MIN_VERTEX = 4;
    private static final int ELEMENT_COUNT = 5;
    private static final int ELEMENTS = 6;

    /** What the call of a draw says. */
    record DrawCall(PrimitiveType primitive, VertexLayout layout, int minVertex) {}

    private Calls() {}

    static int[] words(Command command) {
        if (!(command instanceof Draw draw)) {
            return CommandWords.write(command);
        }
        VertexLayout layout = draw.layout();
        int count = layout.isDeclared() ? layout.elements().size() : 0;
        int[] fixed = {DRAW, draw.primitive().id(), layout.fvf(), layout.stride(), draw.minVertex(), count};
        int[] words = Arrays.copyOf(fixed, ELEMENTS + count);
        for (int i = 0; i < count; i++) {
            words[ELEMENTS + i] = layout.elements().get(i).word();
        }
        return words;
    }

    /** The command, other than a draw, that some words stand for. */
    static Command command(State state, IntUnaryOperator words) {
        Opcode opcode = Opcode.find(words.applyAsInt(0));
        if (opcode == null) {
            throw new IllegalArgumentException("opcode " + words.applyAsInt(0) + " is unknown");
        }
        return CommandWords.read(opcode, state, index -> words.applyAsInt(1 + index));
    }

    static DrawCall draw(IntUnaryOperator words) {
        int fvf = words.applyAsInt(FVF);
        int stride = words.applyAsInt(STRIDE);
        return new DrawCall(
                D3dValue.require(PrimitiveType.values(), words.applyAsInt(PRIMITIVE), "primitive type"),
                fvf != 0 ? VertexLayout.of(fvf, stride) : VertexLayout.declared(elements(words), stride),
                words.applyAsInt(MIN_VERTEX));
    }

    private static List<VertexElement> elements(IntUnaryOperator words) {
        // One more than a declaration may have is enough to have it refused.
        int count = Math.min(words.applyAsInt(ELEMENT_COUNT), VertexElement.MAX_COUNT + 1);
        List<VertexElement> elements = new ArrayList<>();
        while (elements.size() < count) {
            elements.add(VertexElement.ofWord(words.applyAsInt(ELEMENTS + elements.size())));
        }
        return elements;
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
