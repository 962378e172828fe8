package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads every Direct3D vertex type with the few that GL ES and WebGPU both hand to a shader as floats. Whole numbers
 * are fetched as unsigned fractions, from which the shader recovers their bits exactly.
 */
final class VertexFormats {
    /** WebGL2 takes strides up to 255, and both browser APIs only whole words. */
    static final int MAX_STRIDE = 252;

    private static final int SHORT = 1 << 16;
    private static final int TEN_BITS = 1 << 10;

    private VertexFormats() {}

    /** {@return the attributes as a GPU fetches them, moved together if they reach beyond the largest stride} */
    static List<VertexAttribute> fetched(List<VertexAttribute> stored) {

        List<VertexAttribute> fetched = new ArrayList<>();
        for (VertexAttribute attribute : stored) {
            boolean perInstance = attribute.perInstance();
            int offset = end(stored, perInstance) > MAX_STRIDE ? end(fetched, perInstance) : attribute.offset();
            fetched.add(new VertexAttribute(attribute.semantic(), fetched(attribute.format()), offset, perInstance));
            if (end(fetched, perInstance) > MAX_STRIDE) {
                throw new RenderException(
                        Reason.LIMIT, "a shader cannot read more than " + MAX_STRIDE + " bytes of a vertex");
            }
        }
        return fetched;
    }

    /** {@return where the last attribute of a vertex, or of an instance, ends} */
    static int end(List<VertexAttribute> attributes, boolean perInstance) {
        return attributes.stream()
                .filter(attribute -> attribute.perInstance() == perInstance)
                .mapToInt(attribute -> attribute.offset() + attribute.format().bytes())
                .max()
                .orElse(0);
    }

    /** Emits the reading of a component that is stored as {@code type}. */
    static int read(ShaderBuilder code, Input input, DeclType type) {
        int component = input.component();
        if (component >= type.components()) {
            return code.constant(component == 3 ? 1 : 0);
        }
        return switch (type) {
            case D3DCOLOR -> code.emit(new Input(input.semantic(), component == 3 ? 3 : 2 - component));
            case UBYTE4 -> whole(code, input, 1 << Byte.SIZE);
            case SHORT2, SHORT4 -> signed(code, whole(code, input, SHORT), SHORT);
            case SHORT2N, SHORT4N -> fraction(code, whole(code, input, SHORT), SHORT);
            case UDEC3 -> tenBits(code, input);
            case DEC3N -> fraction(code, tenBits(code, input), TEN_BITS);
            default -> code.emit(input);
        };
    }

    private static DeclType fetched(DeclType type) {
        return switch (type) {
            case D3DCOLOR, UBYTE4 -> DeclType.UBYTE4N;
            case SHORT2, SHORT2N, UDEC3, DEC3N -> DeclType.USHORT2N;
            case SHORT4, SHORT4N -> DeclType.USHORT4N;
            default -> type;
        };
    }

    private static int whole(ShaderBuilder code, Input input, int range) {
        return floor(code, code.multiplyAdd(code.emit(input), code.constant(range - 1), code.constant(0.5f)));
    }

    private static int signed(ShaderBuilder code, int unsigned, int range) {
        return code.multiplyAdd(above(code, unsigned, range / 2), code.constant(-range), unsigned);
    }

    private static int fraction(ShaderBuilder code, int unsigned, int range) {
        int scaled = code.divide(signed(code, unsigned, range), code.constant(range / 2f - 1));
        return code.compute(Operator.MAX, scaled, code.constant(-1));
    }

    /** The middle field has six bits in the low half of the word and four in the high half. */
    private static int tenBits(ShaderBuilder code, Input input) {
        int low = whole(code, new Input(input.semantic(), 0), SHORT);
        int high = whole(code, new Input(input.semantic(), 1), SHORT);
        int withHigherBits = switch (input.component()) {
            case 0 -> low;
            case 1 -> code.multiplyAdd(high, code.constant(1 << 6), above(code, low, TEN_BITS));
            default -> above(code, high, 1 << 4);
        };
        return code.multiplyAdd(above(code, withHigherBits, TEN_BITS), code.constant(-TEN_BITS), withHigherBits);
    }

    /** Shifts right, by dividing by a power of two. */
    private static int above(ShaderBuilder code, int value, int power) {
        return floor(code, code.multiply(value, code.constant(1f / power)));
    }

    private static int floor(ShaderBuilder code, int value) {
        return code.compute(Operator.FLOOR, value);
    }
}
