package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.QUAD;
import static io.github.w3cs.devicetests.Shapes.facingQuad;
import static io.github.w3cs.devicetests.Shapes.filled;
import static io.github.w3cs.devicetests.Shapes.flag;
import static io.github.w3cs.devicetests.Shapes.pack;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.legacy.ClipVolume;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device3;
import io.github.w3cs.device.legacy.DirectDraw;
import io.github.w3cs.device.legacy.LightState;
import io.github.w3cs.device.legacy.OldFilter;
import io.github.w3cs.device.legacy.OldRenderState;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.device.legacy.TextureBlend;
import io.github.w3cs.device.legacy.Viewport3;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Vector3;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

class Dx5Test {
    private DirectDraw draw;
    private DdSurface back;
    private Device3 device;
    private Viewport3 viewport;

    private void start(Screen screen) {
        draw = new DirectDraw(SIZE, SIZE, Format.X8R8G8B8, screen);
        draw.createPrimarySurface(1);
        back = draw.getBackBuffer();
        back.attachDepthSurface(DepthBuffer.DEPTH);
        device = new Device3(back);
        viewport = device.createViewport();
        device.setCurrentViewport(viewport);
        device.beginScene();
    }

    private void quad(Rect rect, float z, int argb) {
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, screenQuad(rect, z, argb), QUAD);
    }

    private void bind(DdSurface texture) {
        device.setRenderState(OldRenderState.TEXTUREHANDLE, device.getTextureHandle(texture));
    }

    @OnBothExecutors
    void aReleasedTextureIsUnbound(Screen screen) {
        start(screen);
        DdSurface texture = flag(draw);
        bind(texture);
        device.releaseTexture(texture);
        quad(ALL, 0.5f, WHITE);
        device.endScene();
        draw.flip();
        screen.shows(0, 0, WHITE);
    }

    @OnBothExecutors
    void spikeB_aDeviceDrawsIntoItsSurfaceOnly(Screen screen) {
        start(screen);
        quad(ALL, 0.5f, RED);
        device.endScene();
        draw.waitForVerticalBlank();
        assertThat(screen.frames()).isEmpty();
        draw.flip();
        screen.shows(0, 0, RED).shows(31, 31, RED);
        assertThatThrownBy(() -> new Device3(flag(draw))).hasMessageContaining("cannot draw into");
    }

    @OnBothExecutors
    void spikeC_aViewportMapsItsClipVolume(Screen screen) {
        start(screen);
        viewport.setViewport2(new Rect(16, 0, 32, 16), new ClipVolume(0, 2, 2, 2, 0, 1));
        device.setTransform(TransformState.PROJECTION, Matrices.identity());
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.VERTEX, facingQuad(1), 4);
        draw.flip();
        screen.shows(18, 12, WHITE)
                .shows(26, 12, BLACK)
                .shows(18, 5, BLACK)
                .shows(14, 12, BLACK)
                .shows(18, 18, BLACK);
        assertThat(device.getTransform(TransformState.PROJECTION)).isEqualTo(Matrices.identity());
    }

    @OnBothExecutors
    void spikeD_transformedVerticesAreGouraudShaded(Screen screen) {
        start(screen);
        ByteBuffer triangle = pack(
                0f, 0f, 0f, 1f, RED, 0, 0f, 0f, 30f, 0f, 0f, 1f, GREEN, 0, 0f, 0f, 0f, 30f, 0f, 1f, BLUE, 0, 0f, 0f);
        device.drawPrimitive(PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, triangle, 3);
        draw.flip();
        screen.showsAbout(10, 10, 0x555555, 1).showsAbout(24, 3, 0x1ACC1A, 1).shows(20, 20, BLACK);
    }

    @OnBothExecutors
    void spikeE_theNearerQuadWins(Screen screen) {
        start(screen);
        back.depthFill(null, 1);
        device.setRenderState(RenderState.ZFUNC, CompareFunc.LESS);
        quad(new Rect(0, 0, 20, 20), 0.3f, RED);
        quad(new Rect(10, 10, 32, 32), 0.7f, GREEN);
        draw.flip();
        screen.shows(15, 14, RED).shows(25, 24, GREEN);
        assertThat(device.getRenderState(RenderState.ZENABLE.id())).isOne();
    }

    @OnBothExecutors
    void spikeF_aTextureHandleIsSampledExactly(Screen screen) {
        start(screen);
        DdSurface texture = draw.createTexture(2, 2, 1, Format.X8R8G8B8);
        texture.load(flag(draw));
        bind(texture);
        quad(ALL, 0, -1);
        draw.flip();
        screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW);
        assertThatThrownBy(() -> device.setRenderState(OldRenderState.TEXTUREHANDLE, 99))
                .hasMessageContaining("handle 99");
    }

    @OnBothExecutors
    void spikeG_clear2SetsColourAndDepthInItsRectanglesOnly(Screen screen) {
        start(screen);
        viewport.clear2(List.of(ALL), Clear.TARGET | Clear.ZBUFFER, 0x123456, 0.75f, 0);
        viewport.clear2(List.of(), Clear.TARGET | Clear.ZBUFFER, WHITE, 1, 0);
        quad(ALL, 0.8f, RED);
        quad(new Rect(0, 0, 4, 4), 0.7f, GREEN);
        Color blue = Color.ofArgb(BLUE);
        viewport.setBackground(device.createMaterial(new Material(blue, blue, blue, blue, 0)));
        viewport.clear(List.of(new Rect(8, 8, 9, 9), new Rect(30, 30, 99, 99)), Clear.TARGET);
        draw.flip();
        screen.shows(16, 15, 0x123456)
                .shows(1, 2, GREEN)
                .shows(8, 8, BLUE)
                .shows(9, 8, 0x123456)
                .shows(31, 31, BLUE);
    }

    @OnBothExecutors
    void textureBlendsFollowTheirFormulas(Screen screen) {
        start(screen);
        DdSurface translucent = filled(draw.createTexture(1, 1, 1, Format.A8R8G8B8), 0x80804020);
        device.setRenderState(RenderState.ALPHABLENDENABLE, 1);
        device.setRenderState(RenderState.SRCBLEND, Blend.SRCALPHA);
        bind(translucent);
        TextureBlend[] blends = TextureBlend.values();
        for (int i = 0; i <= blends.length; i++) {
            if (i == blends.length) {
                bind(filled(draw.createOffscreenSurface(1, 1), 0x804020));
            }
            device.setRenderState(
                    OldRenderState.TEXTUREMAPBLEND, i < blends.length ? blends[i] : TextureBlend.MODULATE);
            quad(new Rect(i, 0, i + 1, 1), 0, 0xC0408080);
        }
        draw.flip();
        int[] expected = {0x402010, 0x101008, 0x48483C, 0x0C0C06, 0x402010, 0x919178, 0x18180C};
        IntStream.range(0, expected.length).forEach(i -> screen.showsAbout(i, 0, expected[i], 1));
    }

    @OnBothExecutors
    void aKeyedTextureHasHolesInColourAndDepth(Screen screen) {
        start(screen);
        DdSurface texture = filled(draw.createTexture(2, 2, 1, Format.P8), 0, 1, 2, 1);
        texture.setPalette(draw.createPalette(RED, RED, GREEN));
        texture.setColorKey(new ColorKey(1));
        bind(texture);
        device.setRenderState(OldRenderState.COLORKEYENABLE, 1);
        quad(new Rect(0, 0, 16, 16), 0.2f, WHITE);
        device.setRenderState(OldRenderState.COLORKEYENABLE, 0);
        quad(new Rect(16, 0, 32, 16), 0.2f, WHITE);
        device.setRenderState(OldRenderState.TEXTUREHANDLE, 0);
        quad(ALL, 0.5f, BLUE);
        draw.flip();
        screen.showsQuarters(16, RED, BLUE, GREEN, BLUE).shows(28, 4, RED);
    }

    @OnBothExecutors
    void oldRenderStatesChooseFiltersAndAddresses(Screen screen) {
        start(screen);
        bind(filled(draw.createOffscreenSurface(2, 1), BLACK, WHITE));
        device.setRenderState(OldRenderState.TEXTUREMAG, OldFilter.LINEAR);
        quad(new Rect(0, 0, 4, 1), 0, -1);
        device.setRenderState(OldRenderState.TEXTUREADDRESS, TextureAddress.CLAMP);
        quad(new Rect(0, 1, 4, 2), 0, -1);
        DdSurface mips = draw.createTexture(2, 2, 0, Format.X8R8G8B8);
        mips.getMipLevel(1).colorFill(null, GREEN);
        bind(mips);
        device.setRenderState(OldRenderState.TEXTUREMIN, OldFilter.MIPNEAREST);
        quad(new Rect(0, 2, 1, 3), 0, -1);
        draw.flip();
        screen.showsAbout(0, 0, 0x404040, 1)
                .shows(0, 1, BLACK)
                .showsAbout(1, 1, 0x404040, 1)
                .shows(0, 2, GREEN);
    }

    @OnBothExecutors
    void wireframeDrawsEdgesOnly(Screen screen) {
        start(screen);
        device.setRenderState(RenderState.FILLMODE, FillMode.WIREFRAME);
        device.drawPrimitive(
                PrimitiveType.TRIANGLELIST, Fvf.XYZRHW, pack(4f, 4f, 0f, 1f, 28f, 4f, 0f, 1f, 4f, 28f, 0f, 1f), 3);
        draw.flip();
        screen.shows(16, 4, WHITE).shows(4, 16, WHITE).shows(10, 10, BLACK);
    }

    @OnBothExecutors
    void lightsShineOnNormalsWithASpecularHighlight(Screen screen) {
        start(screen);
        int material = device.createMaterial(Material.DEFAULT);
        device.setMaterial(
                material, new Material(Color.ofArgb(0x800000), Color.WHITE, Color.ofArgb(0x006000), Color.ZERO, 8));
        device.setLightState(LightState.MATERIAL, material);
        device.setLightState(LightState.AMBIENT, 0x000020);
        var ahead = new Vector3(0, 0, 1);
        int light = viewport.addLight(Light.DEFAULT);
        viewport.setLight(
                light,
                new Light(3, Color.WHITE, Color.WHITE, Color.ZERO, Vector3.ZERO, ahead, 0, 0, Vector3.ZERO, 0, 0));
        device.setRenderState(RenderState.LOCALVIEWER, 0);
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.VERTEX, facingQuad(1), 4);
        device.setRenderState(RenderState.SPECULARENABLE, 1);
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.VERTEX, facingQuad(0.5f), 4);
        viewport.deleteLight(light);
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.VERTEX, facingQuad(0.2f), 4);
        quad(new Rect(0, 0, 2, 2), 0, YELLOW);
        draw.flip();
        screen.showsAbout(4, 16, 0x800020, 1)
                .showsAbout(10, 16, 0x806020, 1)
                .shows(16, 15, 0x000020)
                .shows(0, 0, YELLOW);
        assertThat(device.getMaterial(material).power()).isEqualTo(8);
    }

    @OnBothExecutors
    void aPointLightIsAttenuatedTheOldWay(Screen screen) {
        start(screen);
        device.setLightState(
                LightState.MATERIAL,
                device.createMaterial(new Material(Color.WHITE, Color.ZERO, Color.ZERO, Color.ZERO, 0)));
        viewport.addLight(new Light(
                1,
                Color.WHITE,
                Color.ZERO,
                Color.ZERO,
                new Vector3(0, 0, -99.5f),
                Vector3.ZERO,
                200,
                0,
                new Vector3(0, 1, 0),
                0,
                0));
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.VERTEX, facingQuad(1), 4);
        draw.flip();
        screen.showsAbout(10, 16, 0x808080, 1);
    }
}
