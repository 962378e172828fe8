package io.github.w3cs.render.software.shade;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.BlendOp;
import io.github.w3cs.render.color.Srgb;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.BlendState.Equation;
import io.github.w3cs.render.pipeline.PixelLayout;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.Op;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.lanes.Step;
import io.github.w3cs.render.software.raster.Pixels;
import io.github.w3cs.render.software.raster.Quads;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Blends a shader's colour into one target. */
final class Blender {
    /** Ordinary transparency, whose result needs no clamp. */
    private static final Equation OVER = new Equation(BlendOp.ADD, Blend.SRCALPHA, Blend.INVSRCALPHA);

    private static final int BLUE = 2;
    private static final int ALPHA = 3;
    private static final int[] SHIFTS = {16, 8, 0, 24};
    private static final float FULL = 255;

    private final RoutineBuilder routine;
    private final BlendState state;
    private final int target;
    private final PixelLayout layout;
    private final List<Lane> source;

    Blender(RoutineBuilder routine, BlendState state, int target, PixelLayout layout, List<Lane> color) {
        this.routine = routine;
        this.state = state;
        this.target = target;
        this.layout = layout;
        source =
                layout.isFloating() ? color : color.stream().map(Lane::saturate).toList();
    }

    /** Computes what is the same for every sample of a pixel. */
    void computeOnce() {
        source.forEach(routine::compute);
        if (layout.isBytes() && !state.enabled() && state.writeMasks().get(target) == BlendState.ALL_CHANNELS) {
            routine.compute(packed());
        }
    }

    /** Adds the steps that put the colour into the target. */
    void write() {
        if (!layout.isBytes()) {
            storeFloats();
            return;
        }
        if (!state.color().equals(OVER)
                || !state.alpha().equals(OVER)
                || !source.get(ALPHA).isUniform()) {
            store();
            return;
        }
        // Games often leave blending on for opaque things, which only the draw's uniforms then tell.
        int alpha = routine.scalarOf(source.get(ALPHA));
        var replacing = new BlendState(Equation.REPLACE, Equation.REPLACE, 0, state.writeMasks(), state.srgb(), false);
        onlyIf(routine, alpha, true, new Blender(routine, replacing, target, layout, source));
        onlyIf(routine, alpha, false, this);
    }

    private static void onlyIf(RoutineBuilder routine, int alpha, boolean opaque, Blender blender) {
        routine.beginBlock();
        blender.store();
        routine.endBlock(steps -> (registers, lanes) -> {
            if ((registers.floats[Registers.SCALARS][alpha] == 1) == opaque) {
                Step.runAll(steps, registers, lanes);
            }
        });
    }

    private void store() {
        source.forEach(routine::compute);
        routine.atomically(() -> routine.storeQuad(Quads.table(target, 0), Quads.ADDRESS, 0, packed()));
    }

    private void storeFloats() {
        source.forEach(routine::compute);
        Map<Integer, Lane> results = new TreeMap<>();
        for (int channel = 0; channel < layout.channels(); channel++) {
            Equation equation = channel == ALPHA ? state.alpha() : state.color();
            if ((state.writeMasks().get(target) >> channel & 1) != 0) {
                Lane exact = equation.equals(Equation.REPLACE)
                        ? source.get(channel)
                        : blend(equation, channel, 1, destination(channel));
                results.put(channel, rounded(exact, channel).toBits());
            }
        }
        routine.atomically(() -> {
            // Every channel may depend on the old alpha.
            results.values().forEach(routine::compute);
            results.forEach((channel, bits) -> routine.storeQuad(Quads.table(target, channel), Quads.ADDRESS, 0, bits));
        });
    }

    /** Returns the nearest float that a channel can hold. */
    private Lane rounded(Lane value, int channel) {
        int steps = Pixels.steps(layout, channel);
        return switch (layout.kind()) {
            case HALF -> LaneMath.toHalfPrecision(value);
            case TEN_BITS, SHORT -> LaneMath.round(value.times(steps)).over(value.like(steps));
            default -> value;
        };
    }

    private Lane packed() {
        int writeMask = state.writeMasks().get(target);
        // Blue keeps the exponent of its rounding; the other channels shift theirs out.
        Lane packed = routine.integer((writeMask >> BLUE & 1) == 0 ? 0 : -LaneMath.WHOLE_BITS);
        for (int channel = 0; channel < 4; channel++) {
            packed = packed.plus(channel(channel, writeMask));
        }
        return packed;
    }

    /** Returns a channel of the new pixel, in its place in the word. */
    private Lane channel(int channel, int writeMask) {
        if ((writeMask >> channel & 1) == 0) {
            return stored(0).and(0xFF << SHIFTS[channel]);
        }
        Equation equation = channel == ALPHA ? state.alpha() : state.color();
        Lane rounded = isEncoded(channel)
                ? Translator.apply(routine, Srgb::encode, blend(equation, channel, 1, destination(channel)))
                        .fma(FULL, LaneMath.ALWAYS_WHOLE)
                : equation.equals(Equation.REPLACE)
                        ? source.get(channel).fma(FULL, LaneMath.ALWAYS_WHOLE)
                        : blend(equation, channel, FULL, storedByte(channel)).plus(LaneMath.ALWAYS_WHOLE);
        return rounded.toBits().shiftLeft(SHIFTS[channel]);
    }

    /** Returns the blend on a scale of 0 to {@code full}, which {@code old} is on too. */
    private Lane blend(Equation equation, int channel, float full, Lane old) {
        Lane color = source.get(channel);
        Lane sourceFactor = factor(equation.source(), channel).times(full);
        Lane kept = old.times(factor(equation.destination(), channel));
        Lane result = switch (equation.op()) {
            case ADD -> color.fma(sourceFactor, kept);
            case SUBTRACT -> color.times(sourceFactor).minus(kept);
            case REVSUBTRACT -> kept.minus(color.times(sourceFactor));
            case MIN -> color.times(full).min(old);
            case MAX -> color.times(full).max(old);
        };
        return equation.equals(OVER) || layout.isFloating() ? result : result.clamp(0, full);
    }

    private Lane factor(Blend blend, int channel) {
        Lane constant = routine.number((state.factor() >> SHIFTS[channel] & 0xFF) / FULL);
        return switch (blend) {
            case ZERO -> routine.number(0);
            case ONE -> routine.number(1);
            case SRCCOLOR -> source.get(channel);
            case INVSRCCOLOR -> source.get(channel).complement();
            case SRCALPHA, BOTHSRCALPHA -> source.get(ALPHA);
            case INVSRCALPHA, BOTHINVSRCALPHA -> source.get(ALPHA).complement();
            case DESTALPHA -> destination(ALPHA);
            case INVDESTALPHA -> destination(ALPHA).complement();
            case DESTCOLOR -> destination(channel);
            case INVDESTCOLOR -> destination(channel).complement();
            case SRCALPHASAT ->
                channel == ALPHA
                        ? routine.number(1)
                        : source.get(ALPHA).min(destination(ALPHA).complement());
            case BLENDFACTOR -> constant;
            case INVBLENDFACTOR -> constant.complement();
        };
    }

    private Lane stored(int plane) {
        return routine.source(Op.LOAD_QUAD, false, Quads.table(target, plane), Quads.ADDRESS, 0);
    }

    private Lane storedByte(int channel) {
        Lane shifted = stored(0).shiftRight(SHIFTS[channel]);
        return (channel == ALPHA ? shifted : shifted.and(0xFF)).toFloat();
    }

    private Lane destination(int channel) {
        if (!layout.isBytes()) {
            return channel < layout.channels() ? stored(channel).fromBits() : routine.number(1);
        }
        Lane unit = storedByte(channel).times(1 / FULL);
        return isEncoded(channel) ? Translator.apply(routine, Srgb::decode, unit) : unit;
    }

    private boolean isEncoded(int channel) {
        return state.srgb() && channel != ALPHA;
    }
}
