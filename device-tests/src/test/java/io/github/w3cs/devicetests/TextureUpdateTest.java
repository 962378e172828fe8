package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Locks, dirty rectangles and copies of textures, as Windows has them. */
class TextureUpdateTest {
    private static final Rect CORNER = new Rect(0, 0, 4, 4);

    private final Screen screen = new Screen("software");
    private final Game game = new Game(screen);
    private final Device9 device = game.device;

    private MipTexture texture(int side, int levels, Format format, Pool pool) {
        return device.createTexture(side, side, levels, pool == Pool.DEFAULT ? Usage.DYNAMIC : 0, format, pool);
    }

    /** Fills everything that the lock's pointer reaches, whatever was announced. */
    private static MipTexture flood(MipTexture texture, Rect rect, int flags, int rgb) {
        ByteBuffer bits = texture.level(0).lockRect(rect, flags).bits().clear();
        while (bits.hasRemaining()) {
            bits.putInt(OPAQUE | rgb);
        }
        texture.level(0).unlockRect();
        return texture;
    }

    private void shows(MipTexture texture, int corner, int rest) {
        game.show(texture, ALL).present();
        screen.showsQuarters(SIZE, corner, rest, rest, rest);
    }

    @Test
    void anUpdateCopiesOnlyWhatIsDirty() {
        MipTexture source = texture(8, 0, Format.A8R8G8B8, Pool.SYSTEMMEM);
        MipTexture shown = texture(4, 0, Format.X8R8G8B8, Pool.DEFAULT);
        device.updateTexture(flood(source, null, 0, RED), shown);
        for (int silent : new int[] {Lock.NO_DIRTY_UPDATE, Lock.READONLY}) {
            device.updateTexture(flood(source, null, silent, BLUE), shown);
            shows(shown, RED, RED);
        }
        device.updateTexture(flood(source, CORNER, 0, GREEN), shown);
        shows(shown, GREEN, RED);
        source.addDirtyRect(0, null);
        device.updateTexture(source, shown);
        shows(shown, GREEN, GREEN);
    }

    @Test
    void aManagedTextureShowsASilentWriteOnceItIsDirtyOrEvicted() {
        MipTexture texture = texture(8, 1, Format.A8R8G8B8, Pool.MANAGED);
        shows(flood(texture, null, Lock.NO_DIRTY_UPDATE, RED), RED, RED);
        shows(flood(texture, null, Lock.NO_DIRTY_UPDATE, GREEN), RED, RED);
        texture.addDirtyRect(0, CORNER);
        shows(texture, GREEN, RED);
        device.evictManagedResources();
        shows(texture, GREEN, GREEN);
    }

    @Test
    void allLevelsCanBeFilledThroughTheFirstAndDrawnWhileLocked() {
        MipTexture texture = texture(8, 99, Format.A8R8G8B8, Pool.MANAGED);
        device.setSamplerState(0, SamplerState.MIPFILTER, TextureFilter.POINT);
        device.setSamplerState(0, SamplerState.MAXMIPLEVEL, 3);
        shows(flood(texture, null, 0, RED), RED, RED);
        shows(flood(texture, new Rect(0, 0, 0, 0), Lock.DISCARD, BLUE), BLUE, BLUE);
        ByteBuffer open = texture.level(3).lockRect(null, 0).bits();
        shows(texture, BLUE, BLUE);
        open.putInt(GREEN);
        shows(texture, GREEN, GREEN);
    }

    @Test
    void whatALockHasOutsideTheSurfaceIsDropped() {
        MipTexture texture = flood(texture(8, 1, Format.A8R8G8B8, Pool.MANAGED), null, 0, RED);
        shows(flood(texture, new Rect(-9, -9, 4, 4), 0, GREEN), GREEN, RED);
        shows(flood(texture, new Rect(20, 0, 30, 4), 0, BLUE), GREEN, RED);
    }

    @Test
    void aLockOfPartOfABlockGivesTheBlock() {
        Image level = texture(8, 1, Format.DXT1, Pool.MANAGED).level(0);
        level.lockRect(new Rect(5, 5, 7, 7), 0).bits().putLong(7);
        level.unlockRect();
        assertThat(level.lockRect(null, 0).bits().getLong(24)).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "8, 1, 8, 4, X8R8G8B8",
        "8, 4, 8, 2, R5G6B5",
        "8, 4, 2, 2, A8R8G8B8",
        "8, 1, 4, 1, A8R8G8B8",
        "8, 4, 8, 4, A16B16G16R16F"
    })
    void anUpdateTakesOtherLevelsSizesAndFormats(int side, int levels, int toSide, int toLevels, Format format) {
        MipTexture shown = texture(toSide, toLevels, format, Pool.DEFAULT);
        device.updateTexture(flood(texture(side, levels, Format.A8R8G8B8, Pool.SYSTEMMEM), null, 0, YELLOW), shown);
        shows(shown, YELLOW, YELLOW);
    }

    @Test
    void aPlainSurfaceTakesAStretchedCopyOfATarget() {
        Image plain = device.createOffscreenPlainSurface(2, 2, Format.R5G6B5, Pool.DEFAULT);
        game.flag();
        device.stretchRect(game.back, null, plain, null, TextureFilter.POINT);
        assertThat(plain.read(plain.bounds())).containsExactly(0xF800, 0x07E0, 0x001F, 0xFFE0);
    }

    @Test
    void whatGdiDrawsIsShown() {
        MipTexture texture = texture(2, 1, Format.X8R8G8B8, Pool.MANAGED);
        texture.level(0).getDc().bits().putInt(GREEN);
        texture.level(0).releaseDc();
        shows(texture, GREEN, BLACK);
        assertThatThrownBy(texture(2, 1, Format.L8, Pool.MANAGED).level(0)::getDc)
                .hasMessageContaining("GDI");
    }

    /** Each is red, in the bytes of a picture of 2 by 2 pixels at a pitch of 4. */
    @ParameterizedTest
    @CsvSource({
        "UYVY, 5A51F0515A51F051",
        "YUY2, 515A51F0515A51F0",
        "YV12, 5151000051510000F0005A00",
        "NV12, 51510000515100005AF00000"
    })
    void videoIsShownInColour(Format format, String bytes) {
        Image video = device.createOffscreenPlainSurface(2, 2, format, Pool.DEFAULT);
        video.lockRect(null, 0).bits().put(HexFormat.of().parseHex(bytes));
        video.unlockRect();
        device.stretchRect(video, null, game.back, null, TextureFilter.LINEAR);
        game.present();
        screen.showsAbout(0, 0, RED, 1).showsAbout(31, 31, RED, 1);
        Image plain = device.createOffscreenPlainSurface(2, 2, Format.R5G6B5, Pool.DEFAULT);
        device.colorFill(video, null, BLUE);
        device.stretchRect(video, null, plain, null, TextureFilter.NONE);
        assertThat(plain.read(plain.bounds())).containsOnly(0x001F);
    }

    @Test
    void aTextureThatCouldNotBeMadeMattersOnlyWhereItIsSampled() {
        MipTexture missing = device.createPlaceholderTexture("no such format");
        device.setTexture(1, missing);
        game.paint(ALL, GREEN).present();
        screen.shows(4, 4, GREEN);
        assertThatThrownBy(() -> game.show(missing, ALL)).hasMessage("no such format");
    }

    @ParameterizedTest
    @CsvSource({"0x5A574152, RAWZ", "117, CxV8U8", "4242, 0x1092"})
    void anUnknownFormatIsNamed(int id, String name) {
        assertThatThrownBy(() -> Format.of(id)).hasMessage("the format " + name + " is not supported");
    }
}
