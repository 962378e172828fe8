package io.github.w3cs.d3d;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class Binary16Test {
    @Test
    void everyValueAndItsNeighboursAgreeWithTheJdk() {
        for (int half = 0; half < 1 << 16; half++) {
            float value = Float.float16ToFloat((short) half);
            if (Float.isNaN(value)) {
                assertThat(Binary16.widen(half)).isEqualTo((half & 0x8000) << 16 | 0x7F800000 | (half & 0x3FF) << 13);
                assertThat(Binary16.narrow(Binary16.widen(half))).isEqualTo((half & 0x8000) | 0x7E00);
                continue;
            }
            int bits = Float.floatToRawIntBits(value);
            assertThat(Binary16.widen(half)).isEqualTo(bits);
            for (int near : new int[] {bits, bits + 0xFFF, bits + 0x1000, bits + 0x1001}) {
                float input = Float.intBitsToFloat(near);
                if (!Float.isNaN(input)) {
                    assertThat(Binary16.narrow(near)).isEqualTo(Float.floatToFloat16(input) & 0xFFFF);
                }
            }
        }
    }
}
