package io.github.w3cs.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.core.StreamSource;
import io.github.w3cs.device.core.SwapChain;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Device9Test {
    private final List<Frame> frames = new ArrayList<>();
    private final Device9 device = new Device9(new PresentParameters(64, 48), frames::add);
    private final VertexBuffer vertices = device.createVertexBuffer(1200, Usage.DYNAMIC, Fvf.XYZ, Pool.DEFAULT);

    @BeforeEach
    void bind() {
        ByteBuffer memory = vertices.lock(0, 0, Lock.DISCARD);
        IntStream.range(0, 100).forEach(vertex -> memory.putFloat(12 * vertex, vertex));
        vertices.unlock();
        device.setFvf(Fvf.XYZ);
        device.setStreamSource(0, vertices, 0, 12);
        device.beginScene();
    }

    private List<Draw> present() {
        device.endScene();
        device.present();
        device.beginScene();
        if (device.getDepthStencilSurface() != null) {
            device.clear(Clear.TARGET | Clear.ZBUFFER, 0, 1, 0);
        }
        return frames.getLast().draws();
    }

    private State drawnState() {
        device.drawPrimitive(PrimitiveType.POINTLIST, 0, 1);
        return present().getLast().state();
    }

    private static void assertInvalid(String cause, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        D3dException.class, e -> assertThat(e.result()).isEqualTo(D3dException.Result.INVALIDCALL));
    }

    @Test
    void drawsKeepOnlyTheirSlice() {
        IndexBuffer indices = device.createIndexBuffer(20, 0, IndexFormat.INDEX16, Pool.MANAGED);
        indices.lock(4, 6, 0).putShort((short) 52).putShort((short) 50).putShort((short) 53);
        indices.unlock();
        device.setIndices(indices);
        device.setStreamSource(0, vertices, 24, 12);
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, -10, 2, 1);
        device.drawPrimitive(PrimitiveType.LINESTRIP, 5, 2);
        assertThat(device.getIndices()).isSameAs(indices);
        List<Draw> draws = present();
        assertThat(draws).extracting(Draw::vertexCount).containsExactly(4, 3);
        assertThat(draws)
                .extracting(draw -> draw.vertices().floatAt(12 * draw.vertexAt(0)))
                .containsExactly(44f, 7f);
    }

    @Test
    void drawsFromMemoryCopyItAndUnbind() {
        ByteBuffer memory = ByteBuffer.allocate(72)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putFloat(36, 5)
                .position(12);
        device.drawIndexedPrimitiveUp(
                PrimitiveType.POINTLIST, 1, ByteBuffer.wrap(new byte[] {2, 0}), IndexFormat.INDEX16, memory, 12);
        device.drawPrimitiveUp(PrimitiveType.POINTLIST, 3, memory, 12);
        memory.putFloat(36, 6);
        assertThat(present())
                .extracting(draw -> draw.vertices().floatAt(draw.vertices().size() - 12))
                .containsExactly(5f, 5f);
        assertThat(device.getStreamSource(0)).isEqualTo(StreamSource.NONE);
        device.drawPrimitive(PrimitiveType.POINTLIST, 0, 1);
        assertThat(present()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Lock.DISCARD, Lock.NOOVERWRITE})
    void aLaterWriteChangesNoEarlierDraw(int flags) {
        device.drawPrimitive(PrimitiveType.POINTLIST, 3, 1);
        ByteBuffer kept = vertices.lock(36, 12, flags).putFloat(0, -1);
        device.drawPrimitive(PrimitiveType.POINTLIST, 3, 1);
        kept.putFloat(0, -2);
        vertices.unlock();
        device.drawPrimitive(PrimitiveType.POINTLIST, 3, 1);
        List<Draw> draws = present();
        kept.putFloat(0, -3);
        assertThat(draws).extracting(draw -> draw.vertices().floatAt(0)).containsExactly(3f, -1f, -2f);
        assertThat(vertices.generation()).isEqualTo(2);
    }

    @Test
    void unchangedContentIsSharedBetweenFrames() {
        MipTexture texture = device.createTexture(4, 4, 0, 0, Format.R5G6B5, Pool.MANAGED);
        device.setTexture(0, texture);
        device.drawPrimitive(PrimitiveType.POINTLIST, 0, 1);
        device.drawPrimitive(PrimitiveType.POINTLIST, 1, 1);
        Draw first = present().getFirst();
        vertices.lock(0, 0, Lock.READONLY);
        vertices.unlock();
        texture.level(1).fill(null, 7);
        device.drawPrimitive(PrimitiveType.POINTLIST, 0, 1);
        Draw second = present().getFirst();
        assertThat(second.vertices()).isSameAs(first.vertices());
        assertThat(second.state().texture(0).levels().get(0))
                .isSameAs(first.state().texture(0).levels().get(0));
        assertThat(second.state().texture(0).id())
                .isEqualTo(first.state().texture(0).id());
        assertThat(second.state().texture(0).levels().get(1).intAt(0)).isEqualTo(0x00070007);
    }

    @Test
    void subRectanglesOfBlocksLandInPlace() {
        MipTexture source = device.createTexture(16, 16, 0, 0, Format.DXT1, Pool.SYSTEMMEM);
        MipTexture texture = device.createTexture(8, 8, 0, 0, Format.DXT1, Pool.DEFAULT);
        LockedRect locked = source.level(1).lockRect(new Rect(4, 4, 8, 8), 0);
        assertThat(locked.pitch()).isEqualTo(16);
        locked.bits().putInt(99);
        source.level(1).unlockRect();
        device.updateTexture(source, texture);
        device.updateSurface(source.level(1), new Rect(4, 4, 8, 8), texture.level(0), 4, 0);
        device.setTexture(0, texture);
        Texture drawn = drawnState().texture(0);
        assertThat(drawn.levels()).extracting(Blob::size).containsExactly(32, 8, 8, 8);
        assertThat(IntStream.range(0, 4).map(block -> drawn.levels().get(0).intAt(8 * block)))
                .containsExactly(0, 99, 0, 99);
        assertInvalid(
                "whole blocks",
                () -> device.updateSurface(source.level(1), new Rect(2, 0, 8, 8), texture.level(0), 0, 0));
        assertInvalid("SYSTEMMEM", () -> device.updateTexture(texture, source));
    }

    @ParameterizedTest
    @CsvSource({
        "L8, 80, FF808080",
        "A8, 80, 80000000",
        "A8L8, 4080, 40808080",
        "A4L4, 3F, 33FFFFFF",
        "R8G8B8, 123456, FF123456",
        "A8B8G8R8, 01020304, 01040302",
        "R3G3B2, E1, FFFF0055",
        "X4R4G4B4, F123, FF112233",
        "P8, 03, 7F010203"
    })
    void otherFormatsAreWidened(Format format, String texel, String argb) {
        int[] palette = new int[256];
        palette[3] = 0x7F010203;
        device.setPaletteEntries(5, palette);
        device.setCurrentTexturePalette(5);
        MipTexture texture = device.createTexture(3, 2, 1, 0, format, Pool.MANAGED);
        texture.level(0).fill(new Rect(2, 1, 3, 2), Integer.parseUnsignedInt(texel, 16));
        device.setTexture(0, texture);
        assertThat(drawnState().texture(0).levels().get(0).intAt(20)).isEqualTo(Integer.parseUnsignedInt(argb, 16));
    }

    @Test
    void mipLevelsAreGeneratedAndHidden() {
        MipTexture texture = device.createTexture(2, 2, 0, Usage.AUTOGENMIPMAP, Format.A8R8G8B8, Pool.MANAGED);
        texture.level(0).fill(null, 0xFF80FF00);
        texture.generateMipSubLevels();
        texture.level(0).fill(new Rect(1, 0, 2, 2), 0);
        texture.setLod(1);
        device.setTexture(0, texture);
        assertThat(texture.levelCount()).isOne();
        assertThat(drawnState().texture(0).levels())
                .extracting(level -> level.intAt(0))
                .containsExactly(0x80408000);
    }

    @Test
    void gettersGiveDefaultsAndThenWhatWasSet() {
        assertThat(device.getRenderState(RenderState.CULLMODE)).isEqualTo(Cull.CCW.id());
        assertThat(device.getTextureStageState(1, StageState.COLOROP)).isEqualTo(TextureOp.DISABLE.id());
        assertThat(device.getViewport()).isEqualTo(new Viewport(0, 0, 64, 48, 0, 1));
        assertThat(device.getScissorRect()).isEqualTo(new Rect(0, 0, 64, 48));
        assertThat(device.getMaterial()).isEqualTo(Material.DEFAULT);
        assertThat(device.getTexture(0)).isNull();
        var material = new Material(Color.WHITE, Color.ZERO, Color.ZERO, Color.ZERO, 3);
        device.setMaterial(material);
        device.setViewport(new Viewport(1, 2, 3, 4, 0, 1));
        device.setScissorRect(new Rect(1, 1, 2, 2));
        device.setSamplerState(2, SamplerState.MINFILTER, TextureFilter.LINEAR);
        device.setTextureStageState(1, StageState.COLOROP, TextureOp.ADD);
        device.setTransform(TransformState.WORLD, Matrices.scaling(2, 2, 2));
        device.multiplyTransform(TransformState.WORLD, Matrices.translation(1, 0, 0));
        assertThat(device.getTransform(TransformState.WORLD)[12]).isEqualTo(2);
        assertThat(device.getSamplerState(2, SamplerState.MINFILTER)).isEqualTo(TextureFilter.LINEAR.id());
        assertThat(device.getFvf()).isEqualTo(Fvf.XYZ);
        State state = drawnState();
        assertThat(state.material()).isEqualTo(material);
        assertThat(state.viewport(64, 48).height()).isEqualTo(4);
        assertThat(state.scissor(64, 48).right()).isEqualTo(2);
        assertThat(state.get(1, StageState.COLOROP)).isEqualTo(TextureOp.ADD.id());
    }

    @Test
    void lightsOfAnyIndexShareEightPlaces() {
        for (int index = 100; index < 109; index++) {
            device.setLight(index, Light.directional(Color.WHITE, new Vector3(index, 0, 0)));
            device.lightEnable(index, true);
        }
        device.lightEnable(103, false);
        State state = drawnState();
        assertThat(IntStream.range(0, 8).filter(state::isLightOn).map(place ->
                        (int) state.light(place).direction().x()))
                .containsExactlyInAnyOrder(100, 101, 102, 104, 105, 106, 107, 108);
        assertThat(device.getLightEnable(103)).isFalse();
        assertInvalid("has not been set", () -> device.getLight(7));
    }

    @Test
    void aRecordedBlockHoldsJustWhatWasSet() {
        device.beginStateBlock();
        device.setRenderState(RenderState.ALPHAREF, 9);
        device.setStreamSource(0, null, 0, 0);
        StateBlock block = device.endStateBlock();
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isZero();
        device.setRenderState(RenderState.FOGCOLOR, 1);
        block.apply();
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isEqualTo(9);
        assertThat(device.getRenderState(RenderState.FOGCOLOR)).isOne();
        assertThat(device.getStreamSource(0).buffer()).isNull();
        device.setRenderState(RenderState.ALPHAREF, 4);
        block.capture();
        device.setRenderState(RenderState.ALPHAREF, 5);
        block.apply();
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isEqualTo(4);
    }

    @Test
    void aBlockHoldsNeitherAProductNorTheLackOfAFormat() {
        device.beginStateBlock();
        device.multiplyTransform(TransformState.VIEW, Matrices.scaling(2, 2, 2));
        device.setVertexDeclaration(null);
        device.endStateBlock().apply();
        assertThat(device.getTransform(TransformState.VIEW)[0]).isEqualTo(2);
        device.beginStateBlock();
        device.multiplyTransform(TransformState.VIEW, Matrices.scaling(2, 2, 2));
        assertThat(device.getTransform(TransformState.VIEW)[0]).isEqualTo(4);
        assertThat(device.getFvf()).isEqualTo(Fvf.XYZ);
    }

    @ParameterizedTest
    @CsvSource({"ALL, true, true, true", "PIXELSTATE, true, false, false", "VERTEXSTATE, false, true, false"})
    void aCreatedBlockRestoresItsGroup(StateBlock.Type type, boolean pixel, boolean vertex, boolean matrices) {
        StateBlock block = device.createStateBlock(type);
        device.setRenderState(RenderState.ALPHAREF, 9);
        device.setRenderState(RenderState.AMBIENT, 9);
        device.setTransform(TransformState.VIEW, Matrices.scaling(2, 2, 2));
        block.apply();
        assertThat(device.getRenderState(RenderState.ALPHAREF) == 0).isEqualTo(pixel);
        assertThat(device.getRenderState(RenderState.AMBIENT) == 0).isEqualTo(vertex);
        assertThat(device.getTransform(TransformState.VIEW)[0] == 1).isEqualTo(matrices);
        assertThat(drawnState().table(StateKind.RENDER).size())
                .as("defaults stay out of the stream")
                .isEqualTo(2);
    }

    @Test
    void resetNeedsTheDefaultPoolReleasedAndKeepsTheNumbers() {
        device.setRenderState(RenderState.ALPHAREF, 9);
        present();
        var smaller = new PresentParameters(16, 16).withDepthFormat(null);
        assertInvalid("released first", () -> device.reset(smaller));
        assertThatThrownBy(device::testCooperativeLevel).hasMessageContaining("reset failed");
        vertices.release();
        device.reset(smaller);
        device.testCooperativeLevel();
        assertThat(device.getRenderState(RenderState.ALPHAREF)).isZero();
        assertThat(device.getRenderState(RenderState.ZENABLE)).isZero();
        assertInvalid("does not have", () -> device.clear(Clear.ZBUFFER, 0, 1, 0));

        device.present();
        var black = new Clear(State.DEFAULT, Clear.TARGET, 0xFF000000, 1, 0);
        assertThat(frames.getLast()).isEqualTo(new Frame(2, 16, 16, List.of(black)));
    }

    @Test
    void eachSwapChainHasItsOwnFrames() {
        List<Frame> others = new ArrayList<>();
        SwapChain chain = device.createAdditionalSwapChain(new PresentParameters(8, 8), others::add);
        device.setRenderTarget(0, chain.getBackBuffer());
        device.setDepthStencilSurface(null);
        device.drawPrimitive(PrimitiveType.POINTLIST, 0, 1);
        assertThat(device.getRenderTarget()).isSameAs(chain.getBackBuffer());
        device.setRenderTarget(0, device.getBackBuffer());
        device.present(chain);
        assertThat(present()).isEmpty();
        State state = others.getFirst().draws().getFirst().state();
        assertThat(state.viewport(1, 1).width()).isEqualTo(8);
        assertThat(state.isOn(RenderState.ZENABLE)).isFalse();
    }

    @Test
    void theCursorRidesOnFrames() {
        Image image = device.createOffscreenPlainSurface(2, 2, Format.A8R8G8B8, Pool.SCRATCH);
        image.fill(null, 0x80112233);
        device.setCursorProperties(1, 0, image);
        assertThat(device.showCursor(true)).isFalse();
        present();
        Cursor cursor = frames.getLast().cursor();
        assertThat(List.of(cursor.hotX(), cursor.pixels().intAt(12), cursor.visible()))
                .containsExactly(1, 0x80112233, true);
    }

    @Test
    void badCallsAreRefusedWithoutEffect() {
        MipTexture onDevice = device.createTexture(4, 4, 1, 0, Format.A8R8G8B8, Pool.DEFAULT);
        assertInvalid("stride", () -> device.drawPrimitiveUp(PrimitiveType.POINTLIST, 1, ByteBuffer.allocate(99), 0));
        assertInvalid("DYNAMIC", () -> onDevice.level(0).lockRect(null, 0));

        assertInvalid("MANAGED", () -> device.createVertexBuffer(4, Usage.DYNAMIC, 0, Pool.MANAGED));

        assertInvalid("begun already", device::beginScene);

        assertThat(present()).isEmpty();
        device.endScene();
        assertInvalid("no scene", device::endScene);
    }
}
