package io.github.w3cs.render.syntax;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of a shader.
 *
 * @param token the offset of its first token, for messages
 * @param op what it does
 * @param control bits 16 to 23 of its first token: a comparison, or which kind of {@code texld}
 * @param coissued whether it runs together with the statement before it
 * @param predicate which components are written, or null for all in the mask
 * @param target the operand that is written or declared, or null
 * @param sources the operands that are read
 * @param literals the words of a {@code def}, or the usage token of a {@code dcl}
 */
public record Statement(
        int token,
        Op op,
        int control,
        boolean coissued,
        @Nullable Source predicate,
        @Nullable Destination target,
        List<Source> sources,
        List<Integer> literals) {
    static final int USAGE_MASK = 0x1F;
    static final int USAGE_INDEX_SHIFT = 16;
    static final int SHAPE_SHIFT = 27;
    /** {@code D3DSTT_2D}; the cube and the volume follow it. */
    static final int FIRST_SHAPE = 2;

    static final List<String> SHAPE_NAMES = List.of("2d", "cube", "volume");
    static final List<Semantic.Usage> USAGES = List.of(Semantic.Usage.values()).stream()
            .takeWhile(usage -> usage != Semantic.Usage.PIXEL)
            .toList();

    /** Copies the lists. */
    public Statement {
        sources = List.copyOf(sources);
        literals = List.copyOf(literals);
    }

    /** {@return the target of an instruction that has one} */
    public Destination destination() {
        return Objects.requireNonNull(target);
    }

    /** {@return an operand that is read} */
    public Source source(int index) {
        return sources.get(index);
    }

    /** {@return the comparison of an instruction that compares} */
    public Comparison comparison() {
        return List.of(Comparison.values()).get(control - 1);
    }

    /** {@return what the {@code dcl} of an input or output says that it is for} */
    public Semantic semantic() {
        return new Semantic(USAGES.get(usageNumber()), literals.get(0) >> USAGE_INDEX_SHIFT & 0xF);
    }

    /** {@return the kind of texture that the {@code dcl} of a sampler names; flat if it names none} */
    public Instruction.Shape shape() {
        return List.of(Instruction.Shape.values()).get(Math.max(0, shapeNumber() - FIRST_SHAPE));
    }

    int usageNumber() {
        return literals.get(0) & USAGE_MASK;
    }

    int shapeNumber() {
        return literals.get(0) >> SHAPE_SHIFT & 0xF;
    }

    ShaderException fault(String reason) {
        return ShaderException.atToken(token, op.mnemonic() + " " + reason);
    }
}
