package io.github.w3cs.inspect.describe;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.ShaderException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A draw's vertex and pixel stages as text: a shader's assembly, or what fixed function does in its place. */
public final class Shaders {
    private static final int ARGUMENT_MASK = 0xF;

    private Shaders() {}

    /** {@return such as {@code ps_2_0, 212 bytes, content 1A2B3C4D}} */
    public static String name(@Nullable Blob shader) {
        if (shader == null) {
            return "fixed function";
        }
        String text = assembly(shader) + "\n";
        String version = text.substring(0, text.indexOf('\n')).strip();
        return (version.startsWith("//") ? "not valid" : version) + ", " + shader.size() + " bytes, content "
                + Commands.hex(shader.crc32());
    }

    /** {@return the vertex stage} */
    public static String vertex(Draw draw) {
        State state = draw.state();
        Blob shader = state.vertexShader();
        if (draw.layout().elements().stream().anyMatch(element -> element.usage() == DeclUsage.POSITIONT)) {
            return "// The vertices arrive in screen space, so they are neither transformed nor lit.\n";
        } else if (shader != null) {
            return assembly(shader);
        }
        List<String> lights = IntStream.range(0, State.LIGHTS)
                .filter(state::isLightOn)
                .mapToObj(index -> "light " + index)
                .toList();
        return "// Fixed function\nposition = D3DTS_WORLD, D3DTS_VIEW, D3DTS_PROJECTION\n"
                + (state.isOn(RenderState.VERTEXBLEND)
                        ? "blended by " + value(state, RenderState.VERTEXBLEND) + "\n"
                        : "")
                + "colour   = "
                + (!state.isOn(RenderState.LIGHTING)
                        ? "the vertex's own"
                        : "the material under ambient " + value(state, RenderState.AMBIENT)
                                + (lights.isEmpty() ? " and no light" : " and " + String.join(", ", lights)))
                + "\n";
    }

    /** {@return the pixel stage} */
    public static String pixel(Draw draw) {
        State state = draw.state();
        Blob shader = state.pixelShader();
        if (shader != null) {
            return assembly(shader);
        }
        StringBuilder text = new StringBuilder("// Fixed function\n");
        for (int stage = 0;
                stage < State.STAGES && state.get(stage, StageState.COLOROP) != TextureOp.DISABLE.id();
                stage++) {
            boolean bound = state.texture(stage) != null || state.surface(stage) != null;
            text.append("stage ")
                    .append(stage)
                    .append(bound ? "" : " // no texture")
                    .append("\n  colour = ")
                    .append(operation(
                            state,
                            stage,
                            StageState.COLOROP,
                            StageState.COLORARG0,
                            StageState.COLORARG1,
                            StageState.COLORARG2))
                    .append("\n  alpha  = ")
                    .append(operation(
                            state,
                            stage,
                            StageState.ALPHAOP,
                            StageState.ALPHAARG0,
                            StageState.ALPHAARG1,
                            StageState.ALPHAARG2))
                    .append('\n');
        }
        return text.append(state.isOn(RenderState.SPECULARENABLE) ? "add the specular colour\n" : "")
                .append(
                        state.isOn(RenderState.FOGENABLE)
                                ? "fog towards " + value(state, RenderState.FOGCOLOR) + "\n"
                                : "")
                .toString();
    }

    private static String operation(State state, int stage, StageState setting, StageState... arguments) {
        TextureOp op = D3dValue.find(TextureOp.values(), state.get(stage, setting));
        List<StageState> read = switch (op) {
            case DISABLE -> List.of();
            case SELECTARG1 -> List.of(arguments[1]);
            case SELECTARG2 -> List.of(arguments[2]);
            case MULTIPLYADD, LERP -> List.of(arguments);
            case null, default -> List.of(arguments[1], arguments[2]);
        };
        List<String> names = read.stream()
                .map(argument -> argument(state.get(stage, argument)))
                .toList();
        return setting.type().format(state.get(stage, setting)) + "(" + String.join(", ", names) + ")";
    }

    private static String argument(int word) {
        return ((word & TextureArg.COMPLEMENT.id()) != 0 ? "1 - " : "")
                + StageState.COLORARG1.type().format(word & ARGUMENT_MASK)
                + ((word & TextureArg.ALPHAREPLICATE.id()) != 0 ? ".a" : "");
    }

    private static String value(State state, RenderState id) {
        return id.type().format(state.get(id));
    }

    private static String assembly(Blob shader) {
        try {
            return Bytecode.parse(shader).disassemble();
        } catch (ShaderException fault) {
            return "// This shader is not valid: " + fault.getMessage() + "\n";
        }
    }
}
