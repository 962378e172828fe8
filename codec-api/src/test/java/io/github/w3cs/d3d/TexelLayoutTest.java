package io.github.w3cs.d3d;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TexelLayoutTest {
    @ParameterizedTest
    @CsvSource({
        "R5G6B5, 1963, FF192D19", // repeating the top bits would give 18, 2C and 18
        "X1R5G5B5, 7C00, FFFF0000",
        "A1R5G5B5, 03E0, 0000FF00",
        "A4R4G4B4, 1234, 11223344",
        "A8, 80, 80000000",
        "A8L8, 1234, 12343434",
        "A8B8G8R8, 11223344, 11443322",
        "G16R16, FFFF0000, FF00FFFF",
        "X8L8V8U8, 00407F81, FF00FF40",
        "A2B10G10R10, 400003FF, 55FF0000",
        "R16F, 3800, FF80FFFF"
    })
    void aTexelHasTheColourThatDirect3dGivesIt(TextureFormat format, String texel, String argb) {
        byte[] bytes = ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(Integer.parseUnsignedInt(texel, 16))
                .array();
        assertThat("%08X".formatted(format.layout().readArgb(bytes, 0))).isEqualTo(argb);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "DXT.")
    void allConversionsOfAFormatAgree(TextureFormat format) {
        TexelLayout layout = format.layout();
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            byte[] texel = new byte[Math.max(Integer.BYTES, layout.blockBytes())];
            int color = random.nextInt();
            layout.writeArgb(texel, 0, color);
            byte[] again = new byte[texel.length];
            for (int channel = 0; channel < 4; channel++) {
                layout.write(again, 0, channel, layout.read(texel, 0, channel));
            }
            assertThat(again).isEqualTo(texel);
            if (layout.isNarrow()) {
                int word = ByteBuffer.wrap(texel).order(ByteOrder.LITTLE_ENDIAN).getInt();
                assertThat(layout.fromArgb(color)).isEqualTo(word);
                assertThat(layout.toArgb(word) >> 16 & 0xFF).isEqualTo(Math.round(255 * layout.read(texel, 0, 0)));
            }
        }
    }

    @Test
    void signedChannelsKeepTheirSignAndTheirNeighbours() {
        TexelLayout layout = TexelLayout.fixed("LVU", 6, 5, 5);
        byte[] texel = new byte[2];
        layout.write(texel, 0, 0, -1);
        assertThat(texel).containsExactly(0x11, 0);
        assertThat(layout.read(texel, 0, 0)).isEqualTo(-1);
    }

    @Test
    void aMistypedRowIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> TexelLayout.fixed("RGB", 5, 6));
        assertThatIllegalArgumentException().isThrownBy(() -> TexelLayout.fixed("RGB", 5, 5, 5));
        assertThatIllegalArgumentException().isThrownBy(() -> TexelLayout.fixed("RGZ", 5, 6, 5));
    }
}
