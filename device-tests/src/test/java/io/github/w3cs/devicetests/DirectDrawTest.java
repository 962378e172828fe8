package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.filled;
import static io.github.w3cs.devicetests.Shapes.flag;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.legacy.Blit;
import io.github.w3cs.device.legacy.DdPalette;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device7;
import io.github.w3cs.device.legacy.DirectDraw;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.util.Random;

class DirectDrawTest {
    private DirectDraw draw;
    private DdSurface primary;
    private DdSurface back;

    private void start(Screen screen, Format format) {
        draw = new DirectDraw(SIZE, SIZE, format, screen);
        primary = draw.createPrimarySurface(1);
        back = draw.getBackBuffer();
    }

    private static void drawGreenWithDirect3d(DdSurface surface) {
        var device = new Device7(surface);
        device.beginScene();
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.TLVERTEX, screenQuad(ALL, 0, GREEN), 4);
        device.endScene();
    }

    @OnBothExecutors
    void spikeA_locksWriteByPitchAndReadBack(Screen screen) {
        start(screen, Format.X8R8G8B8);
        back.colorFill(null, BLUE);
        LockedRect locked = back.lock(new Rect(4, 6, 8, 8), DdSurface.Access.READWRITE);
        assertThat(locked.pitch()).isEqualTo(back.format().blockBytes() * SIZE);
        assertThat(locked.bits().getInt(0)).isEqualTo(BLUE);
        locked.bits().putInt(locked.pitch() + 4, RED).putInt(0, BLACK);
        assertThatThrownBy(draw::flip).hasMessageContaining("locked");
        back.unlock();
        draw.flip();
        screen.shows(5, 7, RED).shows(4, 6, BLACK).shows(5, 6, BLUE).shows(4, 7, BLUE);
    }

    @OnBothExecutors
    void blitsCopyStretchAndMirror(Screen screen) {
        start(screen, Format.X8R8G8B8);
        DdSurface flag = flag(draw);
        back.blt(new Rect(0, 0, 16, 16), flag, null, Blit.MIRRORLEFTRIGHT);
        back.blt(new Rect(20, 0, 22, 2), flag, null, Blit.MIRRORUPDOWN);
        back.bltFast(30, 30, flag, new Rect(1, 0, 2, 2));
        draw.flip();
        screen.showsQuarters(16, GREEN, RED, YELLOW, BLUE)
                .shows(7, 7, GREEN)
                .shows(8, 8, BLUE)
                .shows(16, 15, BLACK);
        screen.shows(20, 0, BLUE).shows(30, 30, GREEN).shows(30, 31, YELLOW).shows(31, 31, BLACK);
        assertThatThrownBy(() -> back.bltFast(31, 31, flag, null)).hasMessageContaining("leaves the surface");
    }

    @OnBothExecutors
    void colourKeysLeaveOutSourcesAndPickDestinations(Screen screen) {
        start(screen, Format.X8R8G8B8);
        DdSurface flag = flag(draw);
        flag.setColorKey(new ColorKey(GREEN));
        back.colorFill(null, WHITE);
        back.blt(null, flag, null, Blit.KEYSRC);
        back.setDestinationColorKey(new ColorKey(BLUE));
        back.blt(null, flag, new Rect(0, 0, 1, 1), Blit.KEYDEST);
        draw.flip();
        screen.showsQuarters(SIZE, RED, WHITE, RED, YELLOW);
    }

    @OnBothExecutors
    void theShadowAndTheStreamAgreeOnRandomBlits(Screen screen) {
        start(screen, Format.R5G6B5);
        var random = new Random(7);
        DdSurface sprite = filled(
                draw.createOffscreenSurface(5, 3),
                random.ints(15, 0, 4).map(i -> 0x4A69 * i).toArray());
        sprite.setColorKey(new ColorKey(0));
        for (int step = 0; step < 1500; step++) {
            int x = random.nextInt(17);
            int y = random.nextInt(23);
            switch (random.nextInt(6)) {
                case 0 -> back.colorFill(new Rect(x, y, x + 9, y + 4), random.nextInt(0x10000));
                case 1 -> back.blt(new Rect(x, y, x + 15, y + 9), sprite, null, Blit.KEYSRC, Blit.MIRRORUPDOWN);
                case 2 -> back.bltFast(x, y, back, new Rect(8, 8, 16, 16));
                case 3 -> sprite.bltFast(0, 0, primary, new Rect(x, y, x + 2, y + 2));
                case 4 -> back.bltFast(x, y, sprite, null);
                default -> draw.flip();
            }
        }
        draw.flip();
        LockedRect shadow = primary.lock(null, DdSurface.Access.READONLY);
        for (int i = 0; i < SIZE * SIZE; i++) {
            screen.showsAbout(
                    i % SIZE, i / SIZE, Format.R5G6B5.toArgb(shadow.bits().getChar(2 * i)), 1);
        }
        assertThat(screen.frames())
                .allSatisfy(frame -> assertThat(frame.commands()).hasSizeLessThan(600));
    }

    @OnBothExecutors
    void aFrameOfVeryManyBlitsStaysWithinTheLimits(Screen screen) {
        start(screen, Format.X8R8G8B8);
        DdSurface flag = flag(draw);
        back.colorFill(null, WHITE);
        for (int i = 0; i < 10_000; i++) {
            back.bltFast(i % 30, 0, flag, null);
        }
        draw.flip();
        screen.shows(30, 1, YELLOW).shows(5, 5, WHITE);
    }

    @OnBothExecutors
    void aFlipExchangesTheContents(Screen screen) {
        start(screen, Format.X8R8G8B8);
        back.colorFill(null, RED);
        draw.flip();
        back.colorFill(null, GREEN);
        draw.flip();
        back.colorFill(new Rect(0, 0, 4, 4), BLUE);
        draw.flip();
        screen.shows(1, 1, BLUE).shows(9, 9, RED);
        assertThat(screen.frames()).extracting(Frame::number).containsExactly(1, 2, 3);
    }

    @OnBothExecutors
    void aPaletteChangeAloneRecoloursTheScreen(Screen screen) {
        start(screen, Format.P8);
        DdPalette palette = draw.createPalette(BLACK, RED, GREEN);
        primary.setPalette(palette);
        back.blt(null, filled(draw.createOffscreenSurface(2, 2), 0, 1, 2, 1), null);
        draw.flip();
        screen.showsQuarters(SIZE, BLACK, RED, GREEN, RED);
        palette.setEntries(1, YELLOW);
        draw.waitForVerticalBlank();
        draw.waitForVerticalBlank();
        screen.showsQuarters(SIZE, BLACK, YELLOW, GREEN, YELLOW);
        assertThat(screen.frames()).hasSize(2);
        assertThat(palette.getEntry(2)).isEqualTo(GREEN);
    }

    @OnBothExecutors
    void aWindowedProgramBlitsItsSceneToThePrimarySurface(Screen screen) {
        draw = new DirectDraw(SIZE, SIZE, Format.X8R8G8B8, screen);
        primary = draw.createPrimarySurface(0);
        DdSurface scene = draw.createRenderSurface();
        drawGreenWithDirect3d(scene);
        scene.blt(new Rect(0, 0, 2, 2), flag(draw), null);
        primary.blt(null, scene, null);
        screen.shows(0, 0, RED).shows(9, 9, GREEN);
    }

    @OnBothExecutors
    void whatDirect3dDrewStaysForLaterFrames(Screen screen) {
        start(screen, Format.X8R8G8B8);
        drawGreenWithDirect3d(back);
        draw.flip();
        draw.flip();
        back.bltFast(0, 0, flag(draw), null);
        back.colorFill(new Rect(8, 8, 9, 9), WHITE);
        draw.flip();
        screen.shows(0, 0, RED).shows(8, 8, WHITE).shows(20, 20, GREEN);
        assertThat(screen.frames().getFirst().surfaces()).isEmpty();
        assertThat(primary.lock(null, DdSurface.Access.READONLY).bits().getInt(4 * 20) & WHITE)
                .isEqualTo(GREEN);
        draw.close();
    }

    @OnBothExecutors
    void whatDirect3dDrewCanBeWrittenOverAndReadWithARenderer(Screen screen) {
        start(screen, Format.X8R8G8B8);
        drawGreenWithDirect3d(back);

        back.lock(null, DdSurface.Access.WRITEONLY).bits().putInt(0, BLACK);
        back.unlock();
        draw.readBackWith(screen.renderer());
        ByteBuffer pixels = back.lock(null, DdSurface.Access.READWRITE).bits();
        pixels.putInt(8, pixels.getInt(4) | RED);
        back.unlock();
        draw.flip();
        screen.shows(0, 0, BLACK).shows(1, 0, GREEN).shows(2, 0, YELLOW);
    }
}
