package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Game.PARAMETERS;
import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Viewport;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What drivers add to Direct3D, and games rely on: depth as a texture, more formats, coverage and gamma. */
class VendorFeaturesTest {
    private static final Rect LEFT = new Rect(0, 0, SIZE / 2, SIZE);
    private static final int GREY = 0x404040;
    private static final int LIGHT = 0xFFFFFF;
    private static final String SHADOWED = "ps_2_0\ndef c0, 0.5, 0, 0, 0\ndcl t0\ndcl_2d s0\n"
            + "mov r0, t0\nmov r0.z, c0.x\ntexld r0, r0, s0\nmov oC0, r0";

    /** Returns a map whose left half is at depth 0.25, drawn with no colour. It stays the depth surface. */
    private static MipTexture depthMap(Game game, Format format) {
        MipTexture map = game.device.createTexture(SIZE, SIZE, 0, Usage.DEPTHSTENCIL, format, Pool.DEFAULT);
        game.device.setDepthStencilSurface(map.level(0));
        game.into(game.target(1, Format.NULL)).device.setViewport(new Viewport(0, 0, SIZE, SIZE, 0, 1));
        game.clear(RED)
                .clearDepth()
                .set(RenderState.ZENABLE, true)
                .paint(LEFT, 0.25f, RED)
                .into(game.back)
                .clear(BLUE);
        return map;
    }

    @OnBothExecutors
    void aShadowMapIsComparedInItsFrameAndInLaterOnes(Screen screen) {
        var game = new Game(screen);
        MipTexture map = depthMap(game, Format.D24X8);
        game.set(RenderState.ZENABLE, false).shade(SHADOWED).show(map, ALL).present();
        screen.showsQuarters(SIZE, BLACK, LIGHT, BLACK, LIGHT);
        assertThat(game.readbacks).isZero();
        assertThat(screen.frames().getLast().commands()).noneMatch(Copy.class::isInstance);

        game.clear(BLUE).show(map, ALL).present();
        screen.showsQuarters(SIZE, BLACK, LIGHT, BLACK, LIGHT);
        game.show(game.target(1), ALL).present();
        screen.showsQuarters(SIZE, BLACK, BLACK, BLACK, BLACK);
    }

    @OnBothExecutors
    void intzIsReadWhileItIsTestedAgainst(Screen screen) {
        var game = new Game(screen);
        MipTexture map = depthMap(game, Format.INTZ);
        game.set(RenderState.ZWRITEENABLE, false)
                .quad(map, ALL, 0.5f, -1)
                .quad(map, new Rect(0, 0, SIZE, SIZE / 2), 0.1f, -1)
                .present();
        screen.showsQuarters(SIZE, GREY, LIGHT, BLUE, LIGHT);
        assertThat(game.readbacks).isZero();
    }

    @OnBothExecutors
    void df24IsRedOrFourTexels(Screen screen) {
        var game = new Game(screen);
        MipTexture map = depthMap(game, Format.DF24);
        game.set(RenderState.ZENABLE, false).show(map, ALL).present();
        screen.showsQuarters(SIZE, 0x400000, RED, 0x400000, RED);
        game.device.setSamplerState(0, SamplerState.MIPMAPLODBIAS, 'G' | 'E' << 8 | 'T' << 16 | '4' << 24);
        game.show(map, ALL).present();
        screen.shows(SIZE / 2 - 1, 3, 0xFF40FF);
    }

    @OnBothExecutors
    void theDepthBufferIsCopiedIntoIntz(Screen screen) {
        var game = new Game(screen).clearDepth().set(RenderState.ZENABLE, true).paint(LEFT, 0.25f, RED);
        MipTexture map = game.device.createTexture(SIZE, SIZE, 1, Usage.DEPTHSTENCIL, Format.INTZ, Pool.DEFAULT);
        game.device.stretchRect(game.device.getDepthStencilSurface(), null, map.level(0), null, TextureFilter.POINT);
        game.show(map, ALL).present();
        screen.showsQuarters(SIZE, GREY, LIGHT, GREY, LIGHT);
    }

    @OnBothExecutors
    void lockableDepthIsReadAndWritten(Screen screen) {
        var game = new Game(PARAMETERS.withDepthFormat(Format.D16_LOCKABLE), screen);
        Image depth = game.clear(BLUE)
                .clearDepth()
                .set(RenderState.ZENABLE, true)
                .paint(LEFT, 0.25f, RED)
                .device
                .getDepthStencilSurface();
        LockedRect locked = depth.lockRect(null, 0);
        assertThat(locked.bits().getShort(0)).isEqualTo((short) 0x4000);
        locked.bits().putShort(locked.pitch() + 2 * (SIZE - 1), (short) 0);
        depth.unlockRect();
        game.paint(ALL, 0.5f, GREEN).present();
        screen.showsQuarters(SIZE, RED, GREEN, RED, GREEN).shows(SIZE - 1, 1, BLUE);
    }

    @ParameterizedTest
    @CsvSource({
        "ATI1, 2, 8000000000000000, 800000",
        "ATI2, 2, 4000000000000000ff80490000000000, 8040ff",
        "L6V5U5, 1, 0f82, ff0082",
        "A2R10G10B10, 1, 0000f8ff, ff8000"
    })
    void formatsThatFramesLackAreConverted(Format format, int side, String bytes, String rgb) {
        var screen = new Screen("software");
        var game = new Game(screen);
        MipTexture texture = game.device.createTexture(side, side, 1, 0, format, Pool.MANAGED);
        texture.level(0).lockRect(null, 0).bits().put(HexFormat.of().parseHex(bytes));
        texture.level(0).unlockRect();
        game.clearDepth().show(texture, ALL).present();
        screen.showsAbout(1, 1, Integer.parseInt(rgb, 16), 1);
    }

    @OnBothExecutors
    void aLuminanceTargetKeepsRedAndTenBitsKeepTheirOrder(Screen screen) {
        var game = new Game(screen).set(RenderState.ZENABLE, false);
        MipTexture grey = game.target(SIZE, Format.L8);
        MipTexture deep = game.target(SIZE, Format.A2R10G10B10);
        game.into(grey).paint(ALL, 0x40FF00).into(deep).paint(ALL, RED);
        game.into(game.back).show(deep, ALL).show(grey, LEFT).present();
        screen.showsQuarters(SIZE, GREY, RED, GREY, RED);
        assertThat(game.download(grey.level(0)).lockRect(null, 0).bits().get()).isEqualTo((byte) 0x40);
        assertThat(game.download(deep.level(0)).lockRect(null, 0).bits().getInt())
                .isEqualTo(0xFFF00000);
    }

    @OnBothExecutors
    void alphaToCoverageIsSwitchedInAmdsWay(Screen screen) {
        var game = new Game(PARAMETERS.withSamples(4), screen).clear(BLACK).clearDepth();
        game.device.setRenderState(RenderState.POINTSIZE, 'A' | '2' << 8 | 'M' << 16 | '1' << 24);
        game.device.setRenderState(RenderState.ALPHAFUNC, CompareFunc.NEVER);
        game.quad(null, ALL, 0, 0x7F000000 | GREEN);
        game.device.setRenderState(RenderState.POINTSIZE, 'A' | '2' << 8 | 'M' << 16 | '0' << 24);
        game.quad(null, LEFT, 0, 0x7F000000 | RED).present();
        screen.shows(4, 4, RED).showsAbout(SIZE - 4, 4, 0x008000, 1);
    }

    @OnBothExecutors
    void aGammaRampChangesWhatIsShownAndNotWhatIsDrawnOn(Screen screen) {
        var game = new Game(screen).clearDepth().flag();
        int[] neutral = game.device.getGammaRamp();
        game.device.setGammaRamp(IntStream.range(0, 768)
                .map(i -> i < 256 ? 0x100 * (255 - i) : i < 512 ? neutral[i] / 2 : neutral[i])
                .toArray());
        for (int frame = 0; frame < 2; frame++) {
            game.present();
            screen.showsQuarters(SIZE, BLACK, 0xFF7F00, 0xFF00FF, 0x007F00);
        }
        game.device.setGammaRamp(neutral);
        game.flag().present();
        screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW);
        assertThat(screen.frames().getLast().surfaces()).isEmpty();
    }

    @Test
    void aCountDrawsNoColourUnlessAnAlphaTestSamplesATarget() {
        var game = new Game(_ -> {});
        MipTexture mask = game.target(SIZE);
        game.into(mask).device.colorFill(mask.level(0), null, 0);
        game.set(RenderState.ZENABLE, false).paint(new Rect(0, 0, SIZE, 1), RED).set(RenderState.ZENABLE, true);
        game.into(game.back)
                .clear(BLUE)
                .clearDepth()
                .set(RenderState.ZENABLE, true)
                .paint(LEFT, 0.25f, RED);
        assertThat(count(game, mask)).isEqualTo(SIZE * SIZE / 2);
        assertThat(game.coloredDraws).isZero();

        game.set(RenderState.ALPHATESTENABLE, true).device.setRenderState(RenderState.ALPHAFUNC, CompareFunc.GREATER);
        assertThat(count(game, mask)).isEqualTo(SIZE / 2);
        assertThat(game.download(game.back).lockRect(null, 0).bits().getInt() & 0xFFFFFF)
                .isEqualTo(RED);
    }

    private static long count(Game game, MipTexture texture) {
        DeviceQuery query = game.device.createQuery(DeviceQuery.Type.OCCLUSION);
        query.issue(DeviceQuery.BEGIN);
        game.quad(texture, ALL, 0.5f, -1);
        query.issue(DeviceQuery.END);
        return query.getData();
    }
}
