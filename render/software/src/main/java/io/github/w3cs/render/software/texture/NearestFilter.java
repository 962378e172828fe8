package io.github.w3cs.render.software.texture;

import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.LaneMath;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.util.List;
import java.util.stream.IntStream;

/** Takes one texel as it is, for a sampler that never mixes any: shadow maps, copies and other screen-sized images. */
final class NearestFilter implements Filter {
    private static final int[] SHIFTS = {16, 8, 0, 24};

    private final boolean wide;

    /** A bit for each plane that is read. */
    private final int planes;

    NearestFilter(FilterKey key) {
        wide = key.sampling().wide();
        planes = wide ? key.channels() : 1;
    }

    @Override
    public int resultRegisters() {
        return wide ? SHIFTS.length : 1;
    }

    @Override
    public List<Lane> channels(RoutineBuilder routine, int[] results) {
        return IntStream.range(0, SHIFTS.length)
                .mapToObj(channel -> wide
                        ? routine.readInt(results[channel]).fromBits()
                        : LaneMath.scaled(
                                        routine.readInt(results[0])
                                                .shiftRight(SHIFTS[channel])
                                                .and(0xFF),
                                        1f / 255)
                                .knownToBeUnit())
                .toList();
    }

    @Override
    public void apply(TexelImage image, Registers registers, int lanes, Pass pass) {
        int[] index = registers.ints[SamplerRegisters.INDEX];
        for (int plane = 0; plane < image.planes; plane++) {
            if ((planes >> plane & 1) != 0) {
                image.gather(plane, index, registers.ints[SamplerRegisters.RESULT + plane], lanes);
            }
        }
    }
}
