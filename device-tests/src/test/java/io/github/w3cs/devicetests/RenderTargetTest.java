package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.pack;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a frame does with targets of its own. */
class RenderTargetTest {
    private static final Rect LEFT = new Rect(0, 0, 16, 32);
    private static final Rect RIGHT = new Rect(16, 0, 32, 32);

    @OnBothExecutors
    void aTargetIsSampledInItsOwnFrameWithoutRendering(Screen screen) {
        var game = new Game(screen);
        MipTexture target = game.target(8);
        for (int frame = 0; frame < 3; frame++) {
            game.into(target).flag().into(game.back).show(target, ALL).present();
            screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW);
        }
        assertThat(game.renderedCommands + game.readbacks).isZero();
    }

    @OnBothExecutors
    void aFloatTargetKeepsValuesAboveOne(Screen screen) {
        var game = new Game(screen);
        MipTexture target = game.target(4, Format.A16B16G16R16F);
        game.into(target).shade("ps_2_0\ndef c0, 8, 2, -4, 1\nmov oC0, c0").paint(ALL, 0);
        game.into(game.back)
                .shade(
                        "ps_2_0\ndef c0, 0.125, 0.25, -0.0625, 1\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmul r0, r0, c0\nmov oC0, r0")
                .show(target, ALL)
                .present();
        screen.showsAbout(9, 9, 0xFF8040, 1);
    }

    @OnBothExecutors
    void severalTargetsMayHaveAGap(Screen screen) {
        var game = new Game(screen);
        MipTexture first = game.target(4);
        MipTexture third = game.target(4);
        game.into(first).device.setRenderTarget(2, third.level(0));
        assertThat(game.device.getRenderTarget(2)).isSameAs(third.level(0));
        game.clear(BLUE)
                .shade("ps_2_0\ndef c0, 1, 0, 0, 1\ndef c1, 0, 1, 0, 1\nmov oC0, c0\nmov oC1, c0\nmov oC2, c1")
                .paint(new Rect(0, 0, 4, 2), 0)
                .shade(null);
        game.device.setRenderTarget(2, null);
        game.into(game.back).show(first, LEFT).show(third, RIGHT).present();
        screen.showsQuarters(SIZE, RED, GREEN, BLUE, BLUE);
    }

    @OnBothExecutors
    void facesOfACubeAreDrawnOverSeveralFrames(Screen screen) {
        try (var game = new Game(screen)) {
            MipTexture cube = game.device.createCubeTexture(4, 1, Usage.RENDERTARGET, Format.X8R8G8B8, Pool.DEFAULT);
            game.device.setPixelShaderConstantF(0, -1, 0, 0, 1, 0, 0, 1, 1);
            String look = "ps_2_0\ndcl_cube s0\nmov r0, c%d\ntexld r0, r0, s0\nmov oC0, r0";
            game.into(cube.layer(0, 1)).paint(ALL, RED).present();
            game.into(cube.layer(0, 4)).paint(ALL, GREEN).into(game.back);
            for (int frame = 0; frame < 2; frame++) {
                game.shade(look.formatted(0)).show(cube, LEFT);
                game.shade(look.formatted(1)).show(cube, RIGHT).present();
                screen.showsQuarters(SIZE, RED, GREEN, RED, GREEN);
            }
        }
    }

    @OnBothExecutors
    void mipsOfATargetAreGenerated(Screen screen) {
        try (var game = new Game(screen)) {
            MipTexture target = game.device.createTexture(
                    8, 8, 0, Usage.RENDERTARGET | Usage.AUTOGENMIPMAP, Format.X8R8G8B8, Pool.DEFAULT);
            game.device.setSamplerState(0, SamplerState.MIPFILTER, TextureFilter.POINT);
            game.into(target).flag().into(game.back);
            for (int frame = 0; frame < 2; frame++) {
                game.show(target, ALL).show(target, new Rect(0, 0, 1, 1)).present();
                screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW).showsAbout(0, 0, 0x808040, 1);
            }
        }
    }

    @OnBothExecutors
    void oneLevelIsDrawnFromAnotherOfItsTexture(Screen screen) {
        var game = new Game(screen);
        MipTexture target = game.device.createTexture(8, 8, 2, Usage.RENDERTARGET, Format.X8R8G8B8, Pool.DEFAULT);
        game.into(target).flag().into(target.level(1)).show(target, new Rect(0, 0, 4, 4));
        game.device.stretchRect(target.level(1), null, game.back, null, TextureFilter.NONE);
        game.present();
        screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW);
    }

    @OnBothExecutors
    void aSmallerTargetSharesTheDepthSurface(Screen screen) {
        var game = new Game(screen).set(RenderState.ZENABLE, true);
        MipTexture target = game.target(16);
        game.clear(BLACK).clearDepth().paint(new Rect(0, 0, 8, 32), 0.2f, WHITE);
        game.into(target).clear(BLUE).paint(ALL, 0.5f, RED);
        game.into(game.back).paint(ALL, 0.7f, GREEN);
        game.set(RenderState.ZENABLE, false)
                .show(target, new Rect(16, 16, 32, 32))
                .present();
        screen.shows(4, 4, WHITE).shows(12, 4, BLACK).shows(20, 4, GREEN).shows(12, 20, GREEN);
        screen.shows(20, 20, BLUE).shows(28, 20, RED);
    }

    @OnBothExecutors
    void depthSurfacesAreSwappedAndCopied(Screen screen) {
        var game = new Game(screen).set(RenderState.ZENABLE, true);
        Image automatic = game.device.getDepthStencilSurface();
        Image other = game.device.createDepthStencilSurface(SIZE, SIZE, Format.D24S8, 1);
        game.device.setDepthStencilSurface(other);
        game.clear(BLACK).clearDepth().paint(LEFT, 0.2f, RED);
        game.device.endScene();
        game.device.stretchRect(other, null, automatic, null, TextureFilter.NONE);
        game.device.beginScene();
        game.clearDepth().device.setDepthStencilSurface(automatic);
        game.paint(ALL, 0.5f, GREEN).present();
        screen.showsQuarters(SIZE, RED, GREEN, RED, GREEN);
    }

    @OnBothExecutors
    void multisampledTargetsAreResolved(Screen screen) {
        // A diagonal through the centres of pixels covers two of four samples.
        ByteBuffer triangle = pack(0f, 0f, 0f, 1f, -1, 40f, 0f, 0f, 1f, -1, 40f, 40f, 0f, 1f, -1);
        for (boolean inBackBuffer : new boolean[] {true, false}) {
            var game = new Game(Game.PARAMETERS.withSamples(inBackBuffer ? 4 : 1), screen);
            Image target =
                    inBackBuffer ? game.back : game.device.createRenderTarget(SIZE, SIZE, Format.A8R8G8B8, 4, false);
            game.into(target).clear(BLACK).device.setFvf(Fvf.XYZRHW | Fvf.DIFFUSE);
            game.device.drawPrimitiveUp(PrimitiveType.TRIANGLELIST, 1, triangle, 20);
            if (!inBackBuffer) {
                game.device.stretchRect(target, null, game.back, null, TextureFilter.NONE);
            }
            game.present();
            screen.shows(20, 4, WHITE).shows(4, 20, BLACK).showsAbout(9, 9, 0x808080, 1);
        }
    }

    @OnBothExecutors
    void theBackBufferIsCopiedAndATargetFilledAndUpdated(Screen screen) {
        var game = new Game(screen);
        MipTexture target = game.target(16);
        Image patch = game.device.createOffscreenPlainSurface(1, 1, Format.A8R8G8B8, Pool.SYSTEMMEM);
        patch.fill(null, 0xFF123456);
        game.flag().device.stretchRect(game.back, null, target.level(0), null, TextureFilter.LINEAR);
        game.device.colorFill(target.level(0), new Rect(0, 0, 1, 1), WHITE);
        game.device.updateSurface(patch, null, target.level(0), 1, 0);
        game.clear(BLACK).show(target, new Rect(0, 0, 16, 16)).present();
        screen.showsQuarters(16, RED, GREEN, BLUE, YELLOW).shows(0, 0, WHITE).shows(1, 0, 0x123456);
    }

    @OnBothExecutors
    void aBackBufferWithoutAlphaReadsAsOpaque(Screen screen) {
        var game = new Game(Game.PARAMETERS.withFormat(Format.X8R8G8B8), screen);
        MipTexture copy = game.target(SIZE);
        game.device.clear(Clear.TARGET, RED, 1, 0);
        game.device.stretchRect(game.back, null, copy.level(0), null, TextureFilter.NONE);
        game.device.setRenderState(RenderState.SRCBLEND, Blend.DESTALPHA);
        game.device.setRenderState(RenderState.DESTBLEND, Blend.INVDESTALPHA);
        game.add(ALL, GREEN);
        game.device.setTextureStageState(
                0, StageState.COLORARG1, TextureArg.TEXTURE.id() | TextureArg.ALPHAREPLICATE.id());
        game.show(copy, RIGHT).present();
        screen.showsQuarters(SIZE, GREEN, WHITE, GREEN, WHITE);
    }

    @OnBothExecutors
    void aLockLendsThePixelsAndSendsOnlyWhatChanged(Screen screen) {
        try (var game = new Game(Game.PARAMETERS.withFormat(Format.R5G6B5).withLockable(true), screen)) {
            LockedRect locked = game.flag().back.lockRect(RIGHT, 0);
            assertThat(locked.bits().getShort(0)).isEqualTo((short) 0x07E0);
            locked.bits().putShort(locked.pitch() + 2, (short) -1);
            game.back.unlockRect();
            game.present();
            screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW).shows(17, 1, WHITE);
            assertThat(screen.frames()
                            .getLast()
                            .draws()
                            .getLast()
                            .state()
                            .texture(0)
                            .bytes())
                    .isEqualTo(2);
        }
    }

    @Test
    void aDownloadIsOfItsMomentAndIsRenderedWhenUsed() {
        try (var game = new Game(frame -> {})) {
            Image target = game.device.createRenderTarget(4, 4, Format.R32F, 1, false);
            Image first = game.into(target)
                    .shade("ps_2_0\ndef c0, 7, 0, 0, 1\nmov oC0, c0")
                    .paint(ALL, 0)
                    .download(target);
            Image front = game.device.createOffscreenPlainSurface(SIZE, SIZE, Format.A8R8G8B8, Pool.SYSTEMMEM);
            game.clear(BLACK).shade(null).into(game.back).flag().present().clear(WHITE);
            game.device.getFrontBufferData(front);
            game.present();
            assertThat(game.renderedCommands).isZero();
            assertThat(first.lockRect(null, Lock.READONLY).bits().getFloat(60)).isEqualTo(7);
            assertThat(front.read(new Rect(15, 16, 17, 17))).containsExactly(OPAQUE | BLUE, OPAQUE | YELLOW);
        }
    }

    @OnBothExecutors
    void version8CopiesTheScreenIntoAnOrdinaryTextureOnTheDevice(Screen screen) {
        var device = new Device8(Game.PARAMETERS, screen);
        Image target = device.createRenderTarget(2, 2, Format.A8R8G8B8, 1, false);
        MipTexture texture = device.createTexture(2, 2, 1, 0, Format.A8R8G8B8, Pool.DEFAULT);
        Image image = device.createImageSurface(2, 2, Format.A8R8G8B8);
        image.fill(null, OPAQUE | BLUE);
        device.copyRects(image, null, texture.level(0), 0, 0);
        device.setRenderTarget(target, device.getDepthStencilSurface());
        assertThat(device.getViewport().bounds()).isEqualTo(target.bounds());
        device.clear(Clear.TARGET, OPAQUE | RED, 1, 0);
        device.copyRects(target, new Rect(0, 0, 1, 1), texture.level(0), 1, 0);
        device.setRenderTarget(device.getBackBuffer(), null);
        device.setTexture(0, texture);
        device.setVertexShader(OldVertex.TLVERTEX);
        device.beginScene();
        device.drawPrimitiveUp(PrimitiveType.TRIANGLESTRIP, 2, screenQuad(ALL, 0, -1), OldVertex.BYTES);
        device.endScene();
        device.present();
        screen.showsQuarters(SIZE, BLUE, RED, BLUE, BLUE);
        assertThat(screen.frames().getLast().commands()).anyMatch(Copy.class::isInstance);
    }

    @OnBothExecutors
    void anotherSwapChainCanShowTheBackBufferAndUseItsDepth(Screen screen) {
        var game = new Game(new PresentParameters(64, 64), frame -> {}).flag().clearDepth();
        SwapChain chain = game.device.createAdditionalSwapChain(Game.PARAMETERS, screen);
        game.device.stretchRect(game.back, null, chain.getBackBuffer(), null, TextureFilter.POINT);
        game.into(chain.getBackBuffer()).set(RenderState.ZENABLE, true);
        game.paint(new Rect(0, 0, 1, 1), 0.1f, WHITE).paint(new Rect(0, 0, 2, 1), 0.2f, BLUE);
        game.into(game.back).present().device.present(chain);
        screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW).shows(0, 0, WHITE).shows(1, 0, BLUE);
        assertThat(game.renderedCommands).isZero();
    }

    @Test
    void queriesOverlapSpanFramesAndAreCountedInOneRun() {
        List<Frame> frames = new ArrayList<>();
        try (var game = new Game(frames::add).set(RenderState.ZENABLE, true)) {
            DeviceQuery outer = game.device.createQuery(DeviceQuery.Type.OCCLUSION);
            DeviceQuery inner = game.device.createQuery(DeviceQuery.Type.OCCLUSION);
            DeviceQuery event = game.device.createQuery(DeviceQuery.Type.EVENT);
            game.clear(BLACK).clearDepth().paint(LEFT, 0.2f, RED);
            outer.issue(DeviceQuery.BEGIN);
            game.paint(new Rect(0, 0, 32, 1), 0.5f, RED);
            inner.issue(DeviceQuery.BEGIN);
            game.paint(new Rect(0, 1, 19, 2), 0.5f, RED);
            inner.issue(DeviceQuery.END);
            event.issue(DeviceQuery.END);
            game.present().clearDepth().paint(new Rect(0, 0, 10, 10), RED);
            assertThatThrownBy(outer::getData).hasMessageContaining("not ended");
            outer.issue(DeviceQuery.END);
            assertThat(List.of(event.getData(), game.renderedCommands)).containsExactly(1L, 0);

            assertThat(outer.getData()).isEqualTo(16 + 3 + 100);
            int rendered = game.renderedCommands;
            assertThat(inner.getData()).isEqualTo(3);
            assertThat(game.renderedCommands).isEqualTo(rendered);
            assertThat(frames.getFirst().commands().stream().filter(Query.class::isInstance))
                    .containsExactly(
                            new Query(Query.Kind.BEGIN, outer.id()),
                            new Query(Query.Kind.END, outer.id()),
                            new Query(Query.Kind.BEGIN, inner.id()),
                            new Query(Query.Kind.END, inner.id()),
                            new Query(Query.Kind.EVENT, event.id()));
            assertThat(event.getType()).isEqualTo(DeviceQuery.Type.EVENT);
        }
    }

    @Test
    void waitingForEachQueryDrawsTheFrameOnce() {
        try (var game = new Game(frame -> {}).set(RenderState.ZENABLE, true)) {
            DeviceQuery query = game.clear(BLACK).clearDepth().device.createQuery(DeviceQuery.Type.OCCLUSION);
            for (int width = 1; width <= SIZE; width++) {
                query.issue(DeviceQuery.BEGIN);
                game.paint(new Rect(0, 0, width, 2), width / 64f, RED);
                query.issue(DeviceQuery.END);
                assertThat(query.getData()).isEqualTo(2);
            }
            assertThat(game.renderedCommands).isEqualTo(1 + 3 * SIZE);
        }
    }
}
