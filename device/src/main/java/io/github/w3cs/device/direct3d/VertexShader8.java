package io.github.w3cs.device.direct3d;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.VertexDeclaration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A vertex shader of Direct3D 8: a declaration, the constants that it loads, and a function or fixed function. */
public final class VertexShader8 {
    private static final int END = 0xFFFFFFFF;
    private static final int NOP = 0;
    private static final int STREAM = 1;
    private static final int STREAM_DATA = 2;
    private static final int CONSTANTS = 4;
    private static final int EXTENSION = 5;
    private static final int TYPE_SHIFT = 29;
    private static final int SKIP_OR_TESSELLATOR = 1 << 28;
    private static final int SPECULAR_REGISTER = 6;
    private static final int FIRST_TEXCOORD_REGISTER = 7;
    private static final int POSITION2_REGISTER = 15;
    private static final int NORMAL2_REGISTER = 16;
    private static final List<DeclUsage> FIRST_REGISTERS = List.of(
            DeclUsage.POSITION,
            DeclUsage.BLENDWEIGHT,
            DeclUsage.BLENDINDICES,
            DeclUsage.NORMAL,
            DeclUsage.PSIZE,
            DeclUsage.COLOR,
            DeclUsage.COLOR);

    final VertexDeclaration declaration;
    final @Nullable Shader function;
    final Map<Integer, int[]> constants = new LinkedHashMap<>(); // by first register
    private final int[] tokens;

    VertexShader8(int[] tokens, @Nullable Shader function) {
        this.function = function;
        this.tokens = tokens.clone();
        List<VertexDeclaration.Element> elements = new ArrayList<>();
        int stream = 0;
        int offset = 0;
        for (int at = 0; at < tokens.length && tokens[at] != END; ) {
            int token = tokens[at++];
            int field = token >> 16 & 0xF; // a data type, or a number of words to skip
            int type = token >>> TYPE_SHIFT;
            if (type == STREAM && (token & SKIP_OR_TESSELLATOR) == 0) {
                stream = token & 0xF;
                offset = 0;
            } else if (type == STREAM_DATA && (token & SKIP_OR_TESSELLATOR) != 0) {
                offset += Integer.BYTES * field;
            } else if (type == STREAM_DATA) {
                check(field <= DeclType.SHORT4.id(), "Direct3D 8 has no such type of vertex data");
                DeclType data = Objects.requireNonNull(D3dValue.find(DeclType.values(), field));
                elements.add(element(stream, offset, data, token & 0x1F));
                offset += data.bytes();
            } else if (type == CONSTANTS) {
                int words = 4 * (token >> 25 & 0xF);
                check(words <= tokens.length - at, "the declaration ends within its constants");
                constants.put(token & 0x7F, Arrays.copyOfRange(tokens, at, at + words));
                at += words;
            } else if (type == EXTENSION) {
                at += token >> 24 & 0x1F;
            } else if (type != NOP) {
                throw D3dException.unsupported("tessellation");
            }
        }
        declaration = new VertexDeclaration(elements);
    }

    /** {@return the {@code D3DVSD} tokens that it was made with} */
    public int[] getDeclaration() {
        return tokens.clone();
    }

    /** {@return its function, or null for fixed function} */
    public @Nullable Shader getFunction() {
        return function;
    }

    /** Registers have fixed meanings, which a function without declarations reads them by. */
    private static VertexDeclaration.Element element(int stream, int offset, DeclType type, int register) {
        check(register <= NORMAL2_REGISTER, "there is no such vertex register");
        if (register < FIRST_TEXCOORD_REGISTER) {
            return VertexDeclaration.Element.of(
                    stream, offset, type, FIRST_REGISTERS.get(register), register == SPECULAR_REGISTER ? 1 : 0);
        }
        if (register < POSITION2_REGISTER) {
            return VertexDeclaration.Element.of(
                    stream, offset, type, DeclUsage.TEXCOORD, register - FIRST_TEXCOORD_REGISTER);
        }
        return VertexDeclaration.Element.of(
                stream, offset, type, register == POSITION2_REGISTER ? DeclUsage.POSITION : DeclUsage.NORMAL, 1);
    }
}
