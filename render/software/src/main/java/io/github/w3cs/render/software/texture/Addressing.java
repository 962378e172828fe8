package io.github.w3cs.render.software.texture;

import static io.github.w3cs.render.software.texture.SamplerRegisters.IMAGE;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LEVEL;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LEVELS;
import static io.github.w3cs.render.software.texture.SamplerRegisters.U;
import static io.github.w3cs.render.software.texture.TexelImage.FRACTION_BITS;
import static io.github.w3cs.render.software.texture.TexelImage.ONE;

import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.Op;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.util.Objects;

/** The kernel that turns coordinates into the index of a top left texel, two fractions, and the share that is not border. */
final class Addressing {
    private final RoutineBuilder routine;
    private final FilterKey key;
    private final boolean powerOfTwo;
    private final boolean oneLevel;
    private final Lane fractionMask;

    private Addressing(Kernels kernels, FilterKey key, boolean powerOfTwo, boolean oneLevel) {
        this.oneLevel = oneLevel;
        this.key = key;
        this.powerOfTwo = powerOfTwo;
        routine = new RoutineBuilder(kernels);
        fractionMask = (key.sampling().minLinear() && key.sampling().magLinear())
                ? routine.integer(ONE - 1)
                : level(TexelImage.FRACTION_MASK, false);
    }

    /** With {@code oneLevel}, all quads have the record in {@link SamplerRegisters#RECORD}. */
    static Routine routine(Kernels kernels, FilterKey key, boolean powerOfTwoSides, boolean oneLevel) {
        return new Addressing(kernels, key, powerOfTwoSides, oneLevel).build();
    }

    private Routine build() {
        Lane index = level(TexelImage.START, false);
        for (int axis = 0; axis < 2; axis++) {
            Lane position = position(axis);
            if (!key.takesOneTexel()) {
                routine.write(SamplerRegisters.FRACTIONS + axis, position.and(fractionMask));
            }
            Lane whole = position.shiftRight(FRACTION_BITS);
            index = axis == 0 ? whole.plus(index) : whole.fma(image(SamplerRegisters.PITCH), index);
        }
        if (key.shape() != Shape.FLAT) {
            Lane layer = routine.read(SamplerRegisters.LAYER).toInt().max(routine.integer(0));
            index = layer.fma(image(SamplerRegisters.LAYER_LENGTH), index);
        }
        // Wrapping in floats fails for coordinates too large to have a fraction, and a vertex batch ends in junk lanes.
        boolean mayStray = !powerOfTwo || key.shape() == Shape.CUBE;
        routine.write(
                SamplerRegisters.INDEX,
                mayStray ? index.max(routine.integer(0)).min(image(SamplerRegisters.LAST_INDEX)) : index);
        if (key.hasBorder()) {
            routine.write(SamplerRegisters.INSIDE, inside());
        }
        return routine.build();
    }

    /** Returns a position along one axis of the level, in fixed point. */
    private Lane position(int axis) {
        Lane coordinate = routine.read(U + axis);
        TextureAddress mode = key.address(axis);
        if (mode == TextureAddress.WRAP && powerOfTwo) {
            return unbounded(coordinate, axis).toInt().and(level(TexelImage.POSITION_MASK + axis, false));
        }
        if (mode == TextureAddress.WRAP) {
            Lane shifted = coordinate.plus(level(TexelImage.WRAP_BIAS + axis, true));
            Lane fraction = shifted.minus(LaneMath.round(shifted)).plus(0.5f);
            return fraction.fma(level(TexelImage.SCALE + axis, true), routine.number(0.5f))
                    .toInt();
        }
        Lane folded = switch (mode) {
            case MIRROR ->
                LaneMath.round(coordinate.times(0.5f))
                        .fma(routine.number(-2), coordinate)
                        .abs();
            case MIRRORONCE -> coordinate.abs();
            default -> coordinate;
        };
        return unbounded(folded, axis)
                .max(routine.number(0))
                .min(level(TexelImage.LIMIT + axis, true))
                .toInt();
    }

    private Lane unbounded(Lane coordinate, int axis) {
        return coordinate.fma(level(TexelImage.SCALE + axis, true), level(TexelImage.CLAMP_BIAS, true));
    }

    /** Returns the weight of the taps that are not border; a clamped sample then stands for them. */
    private Lane inside() {
        Lane inside = key.shape() == Shape.VOLUME
                ? routine.read(SamplerRegisters.LAYER)
                        .ifLess(routine.number(0), routine.number(0), routine.number(ONE))
                        .toInt()
                : null;
        for (int axis = 0; axis < 2; axis++) {
            if (key.address(axis) == TextureAddress.BORDER) {
                inside = inside == null ? inside(axis) : PackedFilter.share(inside, inside(axis));
            }
        }
        return Objects.requireNonNull(inside);
    }

    private Lane inside(int axis) {
        Lane end = level(TexelImage.SCALE + axis, true).plus(ONE);
        // Counted from one texel before the first, so that it is not negative.
        Lane position = unbounded(routine.read(U + axis), axis)
                .plus(ONE)
                .max(routine.number(0))
                .min(end)
                .toInt()
                .and(fractionMask.or(routine.integer(-ONE)));
        return position.min(end.toInt().minus(position)).min(routine.integer(ONE));
    }

    private Lane level(int field, boolean isFloat) {
        return oneLevel
                ? routine.source(Op.SCALAR, isFloat, IMAGE, SamplerRegisters.RECORD + field * TexelImage.COPIES, 0)
                : routine.source(Op.LOAD_QUAD, isFloat, LEVELS, LEVEL, field * TexelImage.COPIES);
    }

    private Lane image(int field) {
        return routine.source(Op.SCALAR, false, IMAGE, field, 0);
    }
}
