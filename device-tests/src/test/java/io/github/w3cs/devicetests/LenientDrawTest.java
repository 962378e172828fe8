package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.device.core.IndexBuffer;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.core.VertexDeclaration;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.Viewport;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws and states that Direct3D's reference forbids, and that Windows takes. */
class LenientDrawTest {
    private static final Rect LEFT = new Rect(0, 0, 16, 32);
    private static final Rect RIGHT = new Rect(16, 0, 32, 32);
    private static final int STRIP = 4 * OldVertex.BYTES;

    private final Screen screen = new Screen("software");
    private final Game game = new Game(screen).clear(BLACK);
    private final Device9 device = game.device;

    private VertexBuffer bind(int size, int usage, ByteBuffer content) {
        VertexBuffer buffer = device.createVertexBuffer(size, usage, 0, Pool.DEFAULT);
        buffer.lock(0, 0, 0).put(content.limit(Math.min(size, content.limit())));
        buffer.unlock();
        device.setStreamSource(0, buffer, 0, OldVertex.BYTES);
        return buffer;
    }

    private void showsStrip(int primitives, int left, int right) {
        game.clear(BLACK);
        device.drawPrimitive(PrimitiveType.TRIANGLESTRIP, 0, primitives);
        game.present();
        screen.showsQuarters(SIZE, left, right, left, right);
    }

    private static ByteBuffer green() {
        return screenQuad(LEFT, 0, GREEN);
    }

    @Test
    void aDrawOrAPresentNeedsNoSceneBoundary() {
        device.endScene();
        game.paint(LEFT, GREEN);
        device.beginScene();
        device.present();
        screen.shows(4, 4, GREEN);
    }

    @ParameterizedTest
    @ValueSource(ints = {Lock.DISCARD, Lock.NOOVERWRITE, Lock.READONLY, Lock.READONLY | Lock.DISCARD, 0xDEADBEEF})
    void whatIsWrittenUnderAnyFlagsAndPastTheRangeIsDrawn(int flags) {
        VertexBuffer buffer = bind(STRIP, Usage.WRITEONLY, green());
        showsStrip(2, GREEN, BLACK);
        buffer.lock(0, 4, flags).clear().put(screenQuad(RIGHT, 0, BLUE));
        buffer.unlock();
        buffer.unlock();
        showsStrip(2, BLACK, BLUE);
        assertThat(buffer.lock(4, -1, flags).remaining()).isEqualTo(STRIP - 4);
    }

    @Test
    void aDynamicBufferCanBeWrittenAfterItsUnlock() {
        VertexBuffer buffer = bind(STRIP, Usage.DYNAMIC, green());
        ByteBuffer kept = buffer.lock(0, 0, Lock.NOOVERWRITE);
        buffer.unlock();
        showsStrip(2, GREEN, BLACK);
        kept.put(screenQuad(RIGHT, 0, BLUE));
        showsStrip(2, BLACK, BLUE);
    }

    @Test
    void aReleasedBufferCanBeBoundAgain() {
        VertexBuffer buffer = bind(STRIP, 0, green());
        buffer.release();
        device.setStreamSource(0, buffer, 0, OldVertex.BYTES);
        showsStrip(2, GREEN, BLACK);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 1000, Integer.MAX_VALUE})
    void aDrawStopsWhereItsBufferDoes(int primitives) {
        device.setFvf(Fvf.XYZRHW | Fvf.DIFFUSE);
        bind(STRIP - 12, 0, green()); // without the last vertex's padding
        showsStrip(primitives, GREEN, BLACK);
        showsStrip(-primitives, BLACK, BLACK);
    }

    @Test
    void primitivesWhoseIndicesLeaveTheBufferAreLeftOut() {
        bind(STRIP, 0, green());
        IndexBuffer indices = device.createIndexBuffer(14, 0, IndexFormat.INDEX16, Pool.MANAGED);
        indices.lock(0, 0, 0).asShortBuffer().put(new short[] {0, 0, 1, 2, 3, 4, -1});
        indices.unlock();
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLESTRIP, 0, 0, 2); // with no index buffer
        device.setIndices(indices);
        device.drawIndexedPrimitive(PrimitiveType.TRIANGLESTRIP, -1, 0, 100);
        game.present();
        screen.showsQuarters(SIZE, GREEN, BLACK, GREEN, BLACK);
        assertThat(screen.frames().getLast().draws())
                .extracting(Draw::primitiveCount)
                .containsExactly(2);
    }

    @Test
    void aFormatMayBeLongerThanTheStride() {
        device.setFvf(Fvf.XYZRHW | Fvf.DIFFUSE | Fvf.SPECULAR | 3 * Fvf.TEX1);
        bind(STRIP, 0, green());
        showsStrip(2, GREEN, BLACK);
    }

    @Test
    void aShortStreamAndARepeatedElementDoNotStopADraw() {
        bind(STRIP, 0, green());
        device.setStreamSource(1, device.createVertexBuffer(4, 0, 0, Pool.MANAGED), 0, 8);
        device.setVertexDeclaration(device.createVertexDeclaration(List.of(
                VertexDeclaration.Element.of(1, 0, DeclType.FLOAT2, DeclUsage.TEXCOORD, 0),
                VertexDeclaration.Element.of(0, 0, DeclType.FLOAT4, DeclUsage.POSITIONT, 0),
                VertexDeclaration.Element.of(0, 16, DeclType.D3DCOLOR, DeclUsage.COLOR, 0),
                VertexDeclaration.Element.of(0, 20, DeclType.D3DCOLOR, DeclUsage.COLOR, 0))));
        showsStrip(2, GREEN, BLACK);
    }

    @Test
    void statesThatDoNotExistChangeNothing() {
        for (int id : new int[] {0, 255, 256 + RenderState.CULLMODE.id(), -1}) {
            device.setRenderState(id, Cull.CW.id());
        }
        device.setTransform(9999, Matrices.scaling(0, 0, 0));
        device.setSamplerState(40, SamplerState.SRGBTEXTURE, 1);
        device.setTexture(256, game.target(1));
        device.setTextureStageState(13_000, 99, 5);
        device.setClipPlane(40, 1, 2, 3, 4);
        device.clear(-1, RED, 1, 0);
        game.paint(LEFT, GREEN).present();
        screen.showsQuarters(SIZE, GREEN, RED, GREEN, RED);
        assertThat(device.getTextureStageState(7, StageState.CONSTANT)).isEqualTo(5);
        assertThat(device.getClipPlane(5)).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aLightOfAnUnknownTypeIsKeptAndDoesNotShine() {
        Light sun = Light.DEFAULT;
        var odd = new Light(
                77,
                sun.diffuse(),
                sun.specular(),
                sun.ambient(),
                sun.position(),
                sun.direction(),
                1,
                1,
                new Vector3(-1, 0, 0),
                0,
                0);
        device.setLight(0, odd);
        device.lightEnable(0, true);
        game.paint(ALL, RED).present();
        assertThat(device.getLight(0)).isEqualTo(odd);
        assertThat(device.getLightEnable(0)).isTrue();
        assertThat(screen.frames().getLast().draws().getFirst().state().isLightOn(0))
                .isFalse();
    }

    @Test
    void targetsOfDifferentSizesShareTheirCorner() {
        MipTexture large = game.target(2 * SIZE);
        device.setRenderTarget(1, large.level(0));
        device.setViewport(new Viewport(0, 0, 99, 99, 0, 1));
        game.clear(RED).into(game.back).paint(LEFT, WHITE);
        game.shade("ps_2_0\ndef c0, 0, 1, 0, 1\ndef c1, 0, 0, 1, 1\nmov oC0, c0\nmov oC1, c1")
                .paint(RIGHT, 0)
                .present();
        screen.showsQuarters(SIZE, WHITE, GREEN, WHITE, GREEN);
        int[] texels = game.download(large.level(0)).read(large.level(0).bounds());
        assertThat(List.of(texels[4], texels[20], texels[40]))
                .containsExactly(OPAQUE | RED, OPAQUE | BLUE, OPAQUE | RED);
    }
}
