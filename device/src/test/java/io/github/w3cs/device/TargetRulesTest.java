package io.github.w3cs.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.D3dException.Result;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules of targets, depth surfaces and queries. No renderer is installed here. */
class TargetRulesTest {
    private final List<Frame> frames = new ArrayList<>();
    private final Device9 device = new Device9(new PresentParameters(64, 48), frames::add);
    private final Image back = device.getBackBuffer();
    private final Image target = device.createRenderTarget(8, 8, Format.A8R8G8B8, 1, false);
    private final Image depth = device.createDepthStencilSurface(8, 8, Format.D16, 1);
    private final MipTexture texture = texture(Usage.RENDERTARGET, Format.A8R8G8B8, Pool.DEFAULT);

    private MipTexture texture(int usage, Format format, Pool pool) {
        return device.createTexture(8, 8, 1, usage, format, pool);
    }

    private Image plain(Pool pool) {
        return device.createOffscreenPlainSurface(8, 8, Format.A8R8G8B8, pool);
    }

    private void stretch(Image source, Image destination) {
        device.stretchRect(source, null, destination, null, TextureFilter.NONE);
    }

    private void draw() {
        device.beginScene();
        try {
            device.setFvf(Fvf.XYZ | Fvf.TEX1);
            device.drawPrimitiveUp(PrimitiveType.POINTLIST, 1, ByteBuffer.allocate(20), 20);
        } finally {
            device.endScene();
        }
    }

    private static void assertRefused(Result result, String cause, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        D3dException.class, e -> assertThat(e.result()).isEqualTo(result));
    }

    private static void assertInvalid(String cause, ThrowingCallable call) {
        assertRefused(Result.INVALIDCALL, cause, call);
    }

    @Test
    void onlyTheFirstTargetResetsTheViewportAndTheScissor() {
        device.setRenderTarget(1, target);
        assertThat(device.getViewport().bounds()).isEqualTo(back.bounds());

        device.setViewport(new Viewport(1, 1, 2, 2, 0.5f, 0.6f));
        device.setRenderTarget(0, target);
        assertThat(device.getViewport()).isEqualTo(new Viewport(0, 0, 8, 8, 0, 1));
        assertThat(device.getScissorRect()).isEqualTo(target.bounds());
    }

    @Test
    void badCreationsAndBindingsAreRefused() {
        assertInvalid("DEFAULT pool", () -> texture(Usage.RENDERTARGET, Format.A8R8G8B8, Pool.MANAGED));
        assertInvalid("DYNAMIC", () -> texture(Usage.RENDERTARGET | Usage.DYNAMIC, Format.A8R8G8B8, Pool.DEFAULT));
        assertInvalid("go together", () -> texture(0, Format.D24S8, Pool.DEFAULT));
        assertInvalid(
                "volume", () -> device.createVolumeTexture(2, 2, 2, 1, Usage.RENDERTARGET, Format.R32F, Pool.DEFAULT));
        assertInvalid("lockable", () -> device.createRenderTarget(8, 8, Format.A8R8G8B8, 4, true));
        assertInvalid("depth format", () -> device.createDepthStencilSurface(8, 8, Format.R32F, 1));
        assertInvalid(
                "DISCARD", () -> new PresentParameters(8, 8).withSamples(4).withSwapEffect(SwapEffect.FLIP));
        assertInvalid("cannot be unset", () -> device.setRenderTarget(0, null));
        assertInvalid("4 render targets", () -> device.setRenderTarget(4, target));
        assertInvalid("no render target", () -> device.setRenderTarget(0, plain(Pool.DEFAULT)));
        assertInvalid("no depth surface", () -> device.setDepthStencilSurface(target));
        assertInvalid("no texture", () -> device.setTexture(0, target.container()));
        assertInvalid("lockable", () -> back.lockRect(null, 0));
        assertInvalid("device owns", () -> target.fill(null, 0));
        var older = new Device8(new PresentParameters(4, 4), frames::add);
        assertInvalid("another device", () -> older.setRenderTarget(null, depth));
        assertInvalid(
                "smaller",
                () -> older.setRenderTarget(
                        older.createRenderTarget(5, 4, Format.R5G6B5, 1, true), older.getDepthStencilSurface()));
        device.setDepthStencilSurface(null);
        assertInvalid("does not have", () -> device.clear(Clear.STENCIL, 0, 1, 0));
        assertInvalid("released first", () -> device.reset(new PresentParameters(8, 8)));
    }

    @Test
    void badCopiesAreRefused() {
        Image multisampled = device.createRenderTarget(8, 8, Format.A8R8G8B8, 4, false);
        assertInvalid("DEFAULT pool", () -> stretch(plain(Pool.SYSTEMMEM), target));

        assertInvalid("filter", () -> device.stretchRect(back, null, target, null, TextureFilter.ANISOTROPIC));
        assertInvalid("one description", () -> stretch(depth, device.getDepthStencilSurface()));
        assertInvalid("DEFAULT pool", () -> device.getRenderTargetData(plain(Pool.SYSTEMMEM), plain(Pool.SYSTEMMEM)));
        assertInvalid("size", () -> device.getRenderTargetData(back, plain(Pool.SYSTEMMEM)));
        assertInvalid("multisampled", () -> device.updateSurface(plain(Pool.SYSTEMMEM), null, multisampled, 0, 0));
        assertInvalid(
                "render target",
                () -> device.colorFill(texture(0, Format.R5G6B5, Pool.DEFAULT).level(0), null, 0));
        assertInvalid("issued", () -> device.createQuery(DeviceQuery.Type.EVENT).issue(DeviceQuery.BEGIN));
    }

    @Test
    void plainSurfacesAreFilledAndConvertedInMemory() {
        Image floats = device.createOffscreenPlainSurface(2, 2, Format.G32R32F, Pool.DEFAULT);
        device.colorFill(floats, new Rect(1, 1, 2, 2), 0x33FF00);
        ByteBuffer texels = floats.lockRect(null, Lock.READONLY).bits();
        assertThat(List.of(texels.getFloat(16), texels.getFloat(24), texels.getFloat(28)))
                .containsExactly(0f, 0.2f, 1f);
        Image source = plain(Pool.DEFAULT);
        Image narrow = device.createOffscreenPlainSurface(8, 8, Format.R5G6B5, Pool.DEFAULT);
        device.colorFill(source, null, 0x00FF00);
        stretch(source, narrow);
        assertThat(narrow.read(narrow.bounds())).containsOnly(0x07E0);
    }

    @Test
    void theCapsNameOnlyWhatEveryExecutorDraws() {
        assertThat(IntStream.rangeClosed(1, 16).filter(n -> DeviceCaps.checkMultiSampleType(Format.X8R8G8B8, n)))
                .containsExactly(1, 4);
        assertThat(Stream.of(Format.A16B16G16R16F, Format.R32F, Format.DXT1)
                        .map(format -> DeviceCaps.checkTextureFormat(
                                Usage.QUERY_POSTPIXELSHADER_BLENDING, Layers.Shape.FLAT, format)))
                .containsExactly(true, false, false);
    }

    @Test
    void aResetReplacesTheDevicesOwnSurfaces() {
        Stream.of(target, depth, back).forEach(image -> image.container().release());
        device.setRenderTarget(0, back);
        device.setRenderTarget(1, texture.level(0));
        texture.release();
        device.reset(new PresentParameters(16, 16));
        assertThat(device.getRenderTarget(1)).isNull();
        assertThat(device.getRenderTarget()).isSameAs(device.getSwapChain().getBackBuffer());
        assertThat(device.getDepthStencilSurface().width()).isEqualTo(16);
        assertInvalid("released", () -> device.setRenderTarget(0, back));
    }

    @Test
    void withoutARendererOldPixelsAreAnErrorAndOldFillsAreNot() {
        device.setDepthStencilSurface(null);
        device.colorFill(texture.level(0), null, 7);
        device.setRenderTarget(0, target);
        draw();
        device.present();
        device.setRenderTarget(0, back);
        device.setTexture(0, texture);
        draw();
        device.present();
        assertThat(frames.getLast().commands())
                .anyMatch(command -> command instanceof Clear clear && clear.color() == 7);

        stretch(target, back);
        assertRefused(Result.NOTAVAILABLE, "no renderer named 'software'", device::present);
        device.colorFill(back, null, 0);
        device.present();
        assertThat(frames).extracting(Frame::number).containsExactly(1, 2, 4);
    }

    @Test
    void whatHadToBeLetGoIsAnErrorOnlyIfItIsUsed() {
        device.setDepthStencilSurface(null);
        device.setRenderTarget(0, target);
        for (int frame = 0; frame < 200; frame++) {
            draw();
            device.present();
        }
        Image copy = plain(Pool.SYSTEMMEM);
        device.getRenderTargetData(target, copy);
        assertRefused(Result.NOTAVAILABLE, "cannot be rendered", () -> copy.lockRect(null, 0));
    }

    @Test
    void aDepthTextureIsFlat() {
        assertThat(DeviceCaps.checkTextureFormat(Usage.DEPTHSTENCIL, Layers.Shape.FLAT, Format.D24X8))
                .isTrue();
        assertThat(DeviceCaps.checkTextureFormat(Usage.DEPTHSTENCIL, Layers.Shape.CUBE, Format.D24X8))
                .isFalse();
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void theCapsSayWhichTargetsCanBeMade(Format format) {
        assertThat(catchThrowable(() -> texture(Usage.RENDERTARGET, format, Pool.DEFAULT)) == null)
                .isEqualTo(DeviceCaps.checkTextureFormat(Usage.RENDERTARGET, Layers.Shape.FLAT, format));
    }
}
