package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a pixel's colour meets the target's.
 *
 * @param color the equation for red, green and blue
 * @param alpha the equation for alpha
 * @param factor {@code D3DRS_BLENDFACTOR} as ARGB, or 0 if no equation uses it
 * @param writeMasks for each colour target, the channels that change: red is bit 0 and alpha bit 3
 * @param srgb whether the targets of bytes hold sRGB, so that blending happens between decoding and encoding it
 * @param alphaToCoverage whether the first colour's alpha says what share of a pixel's samples it covers
 */
public record BlendState(
        Equation color, Equation alpha, int factor, List<Integer> writeMasks, boolean srgb, boolean alphaToCoverage) {
    /** The write mask of all four channels. */
    public static final int ALL_CHANNELS = 0xF;

    private static final int ALL_BUT_ALPHA = 0x7;
    private static final int ATOC = 'A' | 'T' << 8 | 'O' << 16 | 'C' << 24;
    private static final List<RenderState> WRITE_MASKS = List.of(
            RenderState.COLORWRITEENABLE,
            RenderState.COLORWRITEENABLE1,
            RenderState.COLORWRITEENABLE2,
            RenderState.COLORWRITEENABLE3);

    /**
     * {@code source * pixel OP destination * target}. {@code MIN} and {@code MAX} have the factors {@code ONE}, and the
     * two {@code BOTH} factors never appear.
     */
    public record Equation(BlendOp op, Blend source, Blend destination) {
        /** The equation when blending is off. */
        public static final Equation REPLACE = new Equation(BlendOp.ADD, Blend.ONE, Blend.ZERO);

        private boolean usesFactor() {
            return List.of(source, destination).stream()
                    .anyMatch(blend -> blend == Blend.BLENDFACTOR || blend == Blend.INVBLENDFACTOR);
        }
    }

    /** {@return whether the target's colour takes part} */
    public boolean enabled() {
        return !color.equals(Equation.REPLACE) || !alpha.equals(Equation.REPLACE);
    }

    static BlendState of(State state, TargetFormats targets, Shader pixel) {
        int count = targets.colors().size();
        Equation color = equation(state, RenderState.BLENDOP, RenderState.SRCBLEND, RenderState.DESTBLEND);
        Equation alpha = state.isOn(RenderState.SEPARATEALPHABLENDENABLE)
                ? equation(state, RenderState.BLENDOPALPHA, RenderState.SRCBLENDALPHA, RenderState.DESTBLENDALPHA)
                : color;
        return new BlendState(
                color,
                alpha,
                color.usesFactor() || alpha.usesFactor() ? state.get(RenderState.BLENDFACTOR) : 0,
                IntStream.range(0, count)
                        .mapToObj(target -> writeMask(state, targets, pixel, target))
                        .toList(),
                state.isOn(RenderState.SRGBWRITEENABLE)
                        && IntStream.range(0, count)
                                .anyMatch(target -> targets.layout(target).isBytes()),
                coversByAlpha(state));
    }

    /** Nvidia's drivers turn the alpha test into coverage when a tessellation state holds these letters. */
    static boolean coversByAlpha(State state) {
        TargetFormats targets = TargetFormats.of(state.targets());
        return state.get(RenderState.ADAPTIVETESS_Y) == ATOC
                && state.isOn(RenderState.ALPHATESTENABLE)
                && targets.samples() > 1
                && targets.layout(0).channels() == 4;
    }

    /** Drops the colours that no target takes, so that a draw of depth alone computes only what decides its depth. */
    static Shader withoutUnwritten(State state, Shader pixel) {
        return coversByAlpha(state)
                ? pixel
                : pixel.rewrite((code, instruction) -> instruction instanceof Instruction.Output output
                                && output.semantic().usage() == Semantic.Usage.COLOR
                                && (state.get(WRITE_MASKS.get(output.semantic().index())) & ALL_CHANNELS) == 0
                        ? -1
                        : code.emit(instruction));
    }

    /** A target that the shader does not write keeps its content, and one without alpha keeps the 1 that stands for it. */
    private static int writeMask(State state, TargetFormats targets, Shader pixel, int target) {
        if (!pixel.outputs().contains(Semantic.color(target))) {
            return 0;
        }
        boolean opaque = Texels.isOpaque(targets.colors().get(target).content());
        return state.get(WRITE_MASKS.get(target)) & (opaque ? ALL_BUT_ALPHA : ALL_CHANNELS);
    }

    private static Equation equation(State state, RenderState opState, RenderState from, RenderState to) {
        if (!state.isOn(RenderState.ALPHABLENDENABLE)) {
            return Equation.REPLACE;
        }
        BlendOp op = Settings.get(state, opState, BlendOp.values());
        if (op == BlendOp.MIN || op == BlendOp.MAX) {
            return new Equation(op, Blend.ONE, Blend.ONE);
        }
        Blend destination = switch (Settings.get(state, to, Blend.values())) {
            case BOTHSRCALPHA -> Blend.INVSRCALPHA;
            case BOTHINVSRCALPHA -> Blend.SRCALPHA;
            case Blend plain -> plain;
        };
        return switch (Settings.get(state, from, Blend.values())) {
            case BOTHSRCALPHA -> new Equation(op, Blend.SRCALPHA, Blend.INVSRCALPHA);
            case BOTHINVSRCALPHA -> new Equation(op, Blend.INVSRCALPHA, Blend.SRCALPHA);
            case Blend source -> new Equation(op, source, destination);
        };
    }
}
