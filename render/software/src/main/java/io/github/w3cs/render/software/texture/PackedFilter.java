package io.github.w3cs.render.software.texture;

import static io.github.w3cs.render.software.texture.SamplerRegisters.FRACTIONS;
import static io.github.w3cs.render.software.texture.SamplerRegisters.RESULT;
import static io.github.w3cs.render.software.texture.SamplerRegisters.TAPS;
import static io.github.w3cs.render.software.texture.TexelImage.FRACTION_BITS;
import static io.github.w3cs.render.software.texture.TexelImage.ONE;

import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.Op;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/** Filters 8-bit texels in integers, two channels at once. Scalar loads fetch them, since NEON has no gather. */
final class PackedFilter implements Filter {
    private static final VarHandle PAIRS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int EVEN_BYTES = 0x00FF00FF;

    /** As bits of channels. Green and alpha are one higher. */
    private static final int RED_AND_BLUE = 0b0101;

    private final Routine only;
    private final Routine first;
    private final Routine later;

    PackedFilter(Kernels kernels, FilterKey key) {
        only = mix(kernels, key, Pass.ONLY);
        first = mix(kernels, key, Pass.FIRST);
        later = mix(kernels, key, Pass.LATER);
    }

    @Override
    public int resultRegisters() {
        return 2;
    }

    @Override
    public List<Lane> channels(RoutineBuilder routine, int[] results) {
        Lane redBlue = routine.readInt(results[0]);
        Lane alphaGreen = routine.readInt(results[1]);
        return List.of(
                unit(redBlue.shiftRight(Short.SIZE)),
                unit(alphaGreen.and(0xFFFF)),
                unit(redBlue.and(0xFFFF)),
                unit(alphaGreen.shiftRight(Short.SIZE)));
    }

    private static Lane unit(Lane weighted) {
        return LaneMath.scaled(weighted, 1f / (255 * ONE)).knownToBeUnit();
    }

    @Override
    public void apply(TexelImage image, Registers registers, int lanes, Pass pass) {
        gather(image.texels, image.pitch, registers.ints, lanes);
        (pass == Pass.ONLY ? only : pass == Pass.FIRST ? first : later).run(registers, lanes);
    }

    private static void gather(byte[] texels, int pitch, int[][] ints, int lanes) {
        int[] index = ints[SamplerRegisters.INDEX];
        int[] topLeft = ints[TAPS];
        int[] topRight = ints[TAPS + 1];
        int[] bottomLeft = ints[TAPS + 2];
        int[] bottomRight = ints[TAPS + 3];
        for (int lane = 0; lane < lanes; lane++) {
            int at = index[lane] * Integer.BYTES;
            long top = (long) PAIRS.get(texels, at);
            long bottom = (long) PAIRS.get(texels, at + pitch * Integer.BYTES);
            topLeft[lane] = (int) top;
            topRight[lane] = (int) (top >>> Integer.SIZE);
            bottomLeft[lane] = (int) bottom;
            bottomRight[lane] = (int) (bottom >>> Integer.SIZE);
        }
    }

    private static Routine mix(Kernels kernels, FilterKey key, Pass pass) {
        boolean bordered = key.hasBorder();
        var routine = new RoutineBuilder(kernels);
        Lane across = routine.readInt(FRACTIONS);
        Lane down = routine.readInt(FRACTIONS + 1);
        Lane weight = pass == Pass.ONLY ? routine.integer(ONE) : routine.readInt(SamplerRegisters.WEIGHT);
        Lane total = bordered ? share(weight, routine.readInt(SamplerRegisters.INSIDE)) : weight;
        Lane bottom = (pass == Pass.ONLY && !bordered) ? down : share(total, down);
        Lane bottomRight = share(bottom, across);
        Lane topRight = share(total.minus(bottom), across);
        Lane[] weights = {total.minus(bottom).minus(topRight), topRight, bottom.minus(bottomRight), bottomRight};
        for (int half = 0; half < 2; half++) {
            if ((key.channels() >> half & RED_AND_BLUE) == 0) {
                continue;
            }
            Lane sum = channels(routine.readInt(TAPS), half).times(weights[0]);
            for (int tap = 1; tap < weights.length; tap++) {
                sum = channels(routine.readInt(TAPS + tap), half).fma(weights[tap], sum);
            }
            if (bordered) {
                Lane border =
                        routine.source(Op.SCALAR, false, SamplerRegisters.IMAGE, SamplerRegisters.BORDER_COLOR, 0);
                sum = channels(border, half).fma(weight.minus(total), sum);
            }
            routine.write(RESULT + half, pass == Pass.LATER ? sum.plus(routine.readInt(RESULT + half)) : sum);
        }
        return routine.build();
    }

    private static Lane channels(Lane argb, int half) {
        return argb.shiftRight(Byte.SIZE * half).and(EVEN_BYTES);
    }

    /** Returns a fraction of a whole, both in fixed point. */
    static Lane share(Lane whole, Lane fraction) {
        return whole.times(fraction).plus(ONE / 2f).shiftRight(FRACTION_BITS);
    }
}
