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
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.DepthBuffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.OlderStates;
import io.github.w3cs.device.core.StateBlock;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device7;
import io.github.w3cs.device.legacy.DirectDraw;
import io.github.w3cs.device.legacy.OldRenderState;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class Direct3d7Test {
    private DirectDraw draw;
    private Device7 device;

    private void start(FrameSink sink) {
        draw = new DirectDraw(SIZE, SIZE, Format.X8R8G8B8, sink);
        draw.createPrimarySurface(1);
        draw.getBackBuffer().attachDepthSurface(DepthBuffer.DEPTH_STENCIL);
        device = new Device7(draw.createRenderSurface());
        device.setRenderTarget(draw.getBackBuffer());
        device.beginScene();
    }

    @OnBothExecutors
    void stagesCombineAndKeysApply(Screen screen) {
        start(screen);
        device.clear(Clear.TARGET | Clear.ZBUFFER, WHITE, 1, 0);
        DdSurface flag = flag(draw);
        flag.setColorKey(new ColorKey(YELLOW));
        device.setTexture(0, flag);
        device.setTexture(1, filled(draw.createOffscreenSurface(1, 1), 0x000080));
        device.setTextureStageState(0, StageState.ALPHAOP, TextureOp.SELECTARG2);
        device.setTextureStageState(1, StageState.COLOROP, TextureOp.ADD);
        device.setRenderState(OldRenderState.COLORKEYENABLE, 1);
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, OldVertex.TLVERTEX, screenQuad(ALL, 0, WHITE), 4);
        device.endScene();
        draw.flip();
        screen.showsQuarters(SIZE, 0xFF0080, 0x00FF80, BLUE, WHITE);
        assertThat(device.getRenderState(RenderState.ALPHATESTENABLE)).isZero();
    }

    @OnBothExecutors
    void buffersAreLitAndMovedByTheOldWorldNumber(Screen screen) {
        start(screen);
        VertexBuffer buffer = device.createVertexBuffer(OldVertex.VERTEX, 6);
        buffer.lock(2 * OldVertex.BYTES, 0, Lock.DISCARD).put(facingQuad(0.25f));
        buffer.unlock();
        device.setViewport(new Viewport(0, 0, 16, 16, 0, 1));
        device.setMaterial(new Material(Color.ofArgb(RED), Color.ZERO, Color.ZERO, Color.ZERO, 0));
        device.setLight(20, Light.DEFAULT);
        device.lightEnable(20, true);
        device.setTransform(Device7.WORLD, Matrices.translation(-0.5f, 0.5f, 0));
        device.drawPrimitiveVb(PrimitiveType.TRIANGLESTRIP, buffer, 2, 4);
        device.multiplyTransform(Device7.WORLD, Matrices.translation(1, -1, 0));
        device.drawIndexedPrimitiveVb(PrimitiveType.TRIANGLELIST, buffer, 2, QUAD);
        draw.flip();
        screen.showsQuarters(16, RED, BLACK, BLACK, RED);
        assertThat(device.getTransform(TransformState.WORLD)[12]).isEqualTo(0.5f);
        assertThat(List.of(
                        device.getLight(20),
                        device.getLightEnable(20),
                        device.getMaterial().diffuse().red(),
                        device.getViewport().width()))
                .containsExactly(Light.DEFAULT, true, 1f, 16);
    }

    @OnBothExecutors
    void zBiasBringsADecalForward(Screen screen) {
        start(screen);
        device.setRenderState(RenderState.ZENABLE, true);
        device.setRenderState(RenderState.ZFUNC, CompareFunc.LESS);
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, screenQuad(ALL, 0.5f, RED), QUAD);
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, screenQuad(ALL, 0.5f, BLUE), QUAD);
        device.setRenderState(OldRenderState.ZBIAS, 1);
        device.drawIndexedPrimitive(
                PrimitiveType.TRIANGLELIST, OldVertex.TLVERTEX, screenQuad(new Rect(0, 0, 8, 8), 0.5f, GREEN), QUAD);
        draw.flip();
        screen.shows(2, 3, GREEN).shows(20, 21, RED);
    }

    @Test
    void filtersHaveTheirOwnNumbersAndBlocksHoldOldStates() {
        List<Frame> frames = new ArrayList<>();
        start(frames::add);
        StateBlock before = device.createStateBlock(StateBlock.Type.ALL);
        assertThat(device.getTextureStageState(0, OlderStates.MIPFILTER)).isOne();
        device.beginStateBlock();
        device.setTextureStageState(0, OlderStates.MIPFILTER, 2);
        device.setTextureStageState(0, Device7.ADDRESS, TextureAddress.MIRROR.id());
        device.setRenderState(OldRenderState.COLORKEYENABLE, 1);
        device.endStateBlock().apply();
        device.drawPrimitive(PrimitiveType.POINTLIST, Fvf.XYZ, ByteBuffer.allocate(12), 1);
        draw.flip();
        State state = frames.getFirst().draws().getFirst().state();
        assertThat(state.get(0, SamplerState.MIPFILTER)).isEqualTo(TextureFilter.POINT.id());
        assertThat(state.get(0, SamplerState.ADDRESSV)).isEqualTo(TextureAddress.MIRROR.id());
        assertThat(device.getRenderState(OldRenderState.COLORKEYENABLE.id())).isOne();
        before.apply();
        assertThat(device.getRenderState(OldRenderState.COLORKEYENABLE.id())).isZero();
        assertThat(device.getRenderTarget()).isSameAs(draw.getBackBuffer());
        device.setRenderState(RenderState.SCISSORTESTENABLE, true);
        assertThat(device.getRenderState(RenderState.SCISSORTESTENABLE)).isZero();
    }
}
