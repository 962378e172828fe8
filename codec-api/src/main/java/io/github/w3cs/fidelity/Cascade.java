package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.State;

/**
 * How much the written pixel changes with the lit colour and with each stage's texel. It follows the texture stages,
 * the alpha test and blending, and relies on all colours lying between 0 and 1, so that a product changes by no more
 * than its factors do together.
 */
final class Cascade {
    /** The input after the stages' texels. Its alpha is the material's, which no normal changes. */
    private static final int LIT_COLOR = State.STAGES;

    private static final int INPUTS = LIT_COLOR + 1;
    private static final int SELECT_MASK = 0xF;

    /** Three products, of a factor of at most a half, times four. */
    private static final double DOT_PRODUCT_GAIN = 6;

    /** The slope of the sRGB curve at black. */
    private static final double SRGB_GAIN = 12.92;

    /** The gain of one channel for each input. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Gains(double[] of) {
        static final Gains NONE = new Gains(new double[INPUTS]);

        static Gains unit(int input) {
            double[] gains = new double[INPUTS];
            gains[input] = 1;
            return new Gains(gains);
        }

        Gains plus(Gains other) {
            double[] sum = of.clone();
            for (int input = 0; input < INPUTS; input++) {
                sum[input] += other.of[input];
            }
            return new Gains(sum);
        }

        Gains times(double factor) {
            double[] product = of.clone();
            for (int input = 0; input < INPUTS; input++) {
                product[input] = product(product[input], factor);
            }
            return new Gains(product);
        }

        Gains atLeast(Gains other) {
            double[] larger = of.clone();
            for (int input = 0; input < INPUTS; input++) {
                larger[input] = Math.max(larger[input], other.of[input]);
            }
            return new Gains(larger);
        }
    }

    private record Register(Gains color, Gains alpha) {
        static final Register CONSTANT = new Register(Gains.NONE, Gains.NONE);

        Gains channel(boolean isAlpha) {
            return isAlpha ? alpha : color;
        }
    }

    private final State state;
    private final Register diffuse = new Register(Gains.unit(LIT_COLOR), Gains.NONE);
    private Register current = diffuse;
    private Register temp = Register.CONSTANT;
    private Register texel = Register.CONSTANT;
    private boolean understood = true;
    private int stage;

    /** What displaces a later stage's coordinates, and so has no bound in levels. */
    private Gains bumps = Gains.NONE;

    private final Gains written;

    /** Follows the stages of a state. Only its render and stage states count, and which stages have an image. */
    Cascade(State state) {
        this.state = state;
        for (; stage < State.STAGES && state.get(stage, StageState.COLOROP) != TextureOp.DISABLE.id(); stage++) {
            combine();
        }
        written = write();
    }

    /** A product of gains, in which what has no effect has none however steep the rest is. */
    static double product(double gain, double other) {
        return gain == 0 || other == 0 ? 0 : gain * other;
    }

    /** The number of stages that are enabled. */
    int stages() {
        return stage;
    }

    double ofLitColor() {
        return understood ? written.of[LIT_COLOR] : Double.POSITIVE_INFINITY;
    }

    double ofTexel(int ofStage) {
        return understood ? written.of[ofStage] : Double.POSITIVE_INFINITY;
    }

    private void combine() {
        boolean bound = state.texture(stage) != null || state.surface(stage) != null;
        texel = bound ? new Register(Gains.unit(stage), Gains.unit(stage)) : Register.CONSTANT;
        current = new Register(
                follows(StageState.COLOROP, TextureOp.PREMODULATE) ? current.color.plus(texel.color) : current.color,
                follows(StageState.ALPHAOP, TextureOp.PREMODULATE) ? current.alpha.plus(texel.alpha) : current.alpha);
        TextureOp colorOp = op(StageState.COLOROP);
        Gains color = apply(colorOp, false, StageState.COLORARG0, StageState.COLORARG1, StageState.COLORARG2);
        Gains alpha = colorOp == TextureOp.DOTPRODUCT3
                ? color
                : apply(op(StageState.ALPHAOP), true, StageState.ALPHAARG0, StageState.ALPHAARG1, StageState.ALPHAARG2);
        if (!bound) {
            // A stage that asks for a texture which is not there passes the current colour on.
            color = color.atLeast(current.color);
            alpha = alpha.atLeast(current.alpha);
        }
        if (state.get(stage, StageState.RESULTARG) == TextureArg.TEMP.id()) {
            temp = new Register(color, alpha);
        } else {
            current = new Register(color, alpha);
        }
    }

    private boolean follows(StageState setting, TextureOp op) {
        return stage > 0 && state.get(stage - 1, setting) == op.id();
    }

    private TextureOp op(StageState setting) {
        TextureOp op = D3dValue.find(TextureOp.values(), state.get(stage, setting));
        understood &= op != null;
        return op != null ? op : TextureOp.DISABLE;
    }

    private Gains apply(TextureOp op, boolean isAlpha, StageState third, StageState first, StageState second) {
        Register a = argument(first);
        Register b = argument(second);
        Gains both = a.channel(isAlpha).plus(b.channel(isAlpha));
        return switch (op) {
            case DISABLE -> current.channel(isAlpha);
            case BUMPENVMAP, BUMPENVMAPLUMINANCE -> {
                bumps = bumps.plus(texel.color);
                yield current.channel(isAlpha);
            }
            case SELECTARG1, PREMODULATE -> a.channel(isAlpha);
            case SELECTARG2 -> b.channel(isAlpha);
            case MODULATE, ADD, ADDSIGNED, SUBTRACT, ADDSMOOTH, BLENDDIFFUSEALPHA, BLENDFACTORALPHA -> both;
            case MODULATE2X, ADDSIGNED2X -> both.times(2);
            case MODULATE4X -> both.times(4);
            case BLENDTEXTUREALPHA, BLENDTEXTUREALPHAPM -> both.plus(texel.alpha);
            case BLENDCURRENTALPHA -> both.plus(current.alpha);
            case MODULATEALPHA_ADDCOLOR, MODULATECOLOR_ADDALPHA, MODULATEINVALPHA_ADDCOLOR, MODULATEINVCOLOR_ADDALPHA ->
                both.plus(a.alpha);
            case DOTPRODUCT3 -> a.color.plus(b.color).times(DOT_PRODUCT_GAIN);
            case MULTIPLYADD, LERP -> both.plus(argument(third).channel(isAlpha));
        };
    }

    private Register argument(StageState setting) {
        int word = state.get(stage, setting);
        TextureArg chosen = D3dValue.find(TextureArg.values(), word & SELECT_MASK);
        understood &= chosen != null;
        Register source = switch (chosen) {
            case DIFFUSE -> diffuse;
            case CURRENT -> current;
            case TEXTURE -> texel;
            case TEMP -> temp;
            // Where the specular colour depends on the normal, the normal is exact.
            case null, default -> Register.CONSTANT;
        };
        return (word & TextureArg.ALPHAREPLICATE.id()) != 0 ? new Register(source.alpha, source.alpha) : source;
    }

    private Gains write() {
        Gains color = current.color;
        if (state.isOn(RenderState.ALPHABLENDENABLE)) {
            // The source counts once as itself, and again in each factor that may be made of it.
            color = color.times(1 + colorsIn(RenderState.SRCBLEND) + colorsIn(RenderState.DESTBLEND))
                    .plus(current.alpha.times(2));
        }
        Gains pixel = color.times(state.isOn(RenderState.SRGBWRITEENABLE) ? SRGB_GAIN : 1)
                .atLeast(current.alpha);
        Gains jumps = testsAlpha(state) ? bumps.plus(current.alpha) : bumps;
        return pixel.plus(jumps.times(Double.POSITIVE_INFINITY));
    }

    private int colorsIn(RenderState factor) {
        return state.get(factor) == Blend.SRCCOLOR.id() || state.get(factor) == Blend.INVSRCCOLOR.id() ? 1 : 0;
    }

    static boolean testsAlpha(State state) {
        return state.isOn(RenderState.ALPHATESTENABLE) && state.get(RenderState.ALPHAFUNC) != CompareFunc.ALWAYS.id();
    }
}
