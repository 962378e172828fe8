package io.github.w3cs.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapsMaskTest {
    /** The words that describe the adapter or a restriction of it, and so are not the device's alone. */
    private static final Set<Integer> OF_THE_ADAPTER = Set.of(0, 1, 2, 5, 6, 7, 15, 35, 55, 56, 57, 58);

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void aDriverThatOffersEverythingIsLeftWithWhatTheDeviceHas(int version) {
        ByteBuffer ours = CapsMask.deviceCaps(version);
        byte[] everything = new byte[ours.remaining()];
        Arrays.fill(everything, (byte) -1);
        ByteBuffer masked = ByteBuffer.wrap(CapsMask.lower(everything, version)).order(ByteOrder.LITTLE_ENDIAN);
        for (int word = 0; masked.hasRemaining(); word++) {
            int offered = masked.getInt();
            int had = ours.getInt();
            if (!OF_THE_ADAPTER.contains(word)) {
                assertThat(offered).as("word " + word).isEqualTo(had);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void aDriverThatOffersNothingGainsNothing(int version) {
        assertThat(CapsMask.lower(new byte[CapsMask.deviceCaps(version).remaining()], version))
                .containsOnly(0);
    }
}
