package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.facingQuad;
import static io.github.w3cs.devicetests.Shapes.flag;
import static io.github.w3cs.devicetests.Shapes.pack;
import static io.github.w3cs.devicetests.Shapes.screenQuad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.FrameSink;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.device.legacy.Device1;
import io.github.w3cs.device.legacy.Device7;
import io.github.w3cs.device.legacy.DirectDraw;
import io.github.w3cs.device.legacy.ExecuteBuffer;
import io.github.w3cs.device.legacy.ExecuteOp;
import io.github.w3cs.device.legacy.LightState;
import io.github.w3cs.device.legacy.OldRenderState;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Rect;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExecuteBufferTest {
    private static final int TRANSFORMLIGHT = 0;
    private static final int COPY = 2;
    private static final int INTERSECTIONS = 0x00FFF000;
    private static final int INTERSECTION_RIGHT = 0x2000;

    private final ExecuteBuffer buffer = new ExecuteBuffer(2048);
    private final ByteBuffer out = buffer.lock().position(8 * OldVertex.BYTES);
    private DirectDraw draw;
    private Device1 device;

    private void start(FrameSink sink) {
        draw = new DirectDraw(SIZE, SIZE, Format.X8R8G8B8, sink);
        draw.createPrimarySurface(1);
        device = new Device1(draw.getBackBuffer());
        device.asDevice3().beginScene();
    }

    private void op(ExecuteOp op, Number... words) {
        int count = op == ExecuteOp.EXIT ? 0 : 4 * words.length / op.operandBytes();
        out.put((byte) op.id())
                .put((byte) op.operandBytes())
                .putShort((short) count)
                .put(pack(words));
    }

    private void quadFrom(int first) {
        op(ExecuteOp.TRIANGLE, first | (first + 1) << 16, first + 2, (first + 2) | (first + 1) << 16, first + 3);
    }

    private void execute() {
        buffer.unlock();
        buffer.setExecuteData(0, 8, 8 * OldVertex.BYTES, out.position() - 8 * OldVertex.BYTES);
        device.execute(buffer, device.asDevice3().createViewport());
        draw.flip();
    }

    private int matrix(float[] value) {
        int handle = device.createMatrix();
        device.setMatrix(handle, value);
        return handle;
    }

    private int glowing(int rgb) {
        return device.asDevice3()
                .createMaterial(new Material(Color.ZERO, Color.ZERO, Color.ZERO, Color.ofArgb(rgb), 0));
    }

    @OnBothExecutors
    void copiedVerticesMakeKeyedTrianglesLinesAndPoints(Screen screen) {
        start(screen);
        DdSurface source = flag(draw);
        source.setColorKey(new ColorKey(BLUE));
        int texture = device.asDevice3().getTextureHandle(draw.createOffscreenSurface(2, 2));
        out.put(0, screenQuad(new Rect(0, 0, 16, 16), 0, -1), 0, 128);
        out.put(
                128,
                pack(20f, 20f, 0f, 1f, RED, 0, 0, 0, 30f, 20f, 0f, 1f, RED, 0, 0, 0, 25f, 25f, 0f, 1f, GREEN, 0, 0, 0),
                0,
                96);
        op(ExecuteOp.PROCESSVERTICES, COPY, 0, 7, 0);
        op(ExecuteOp.LINE, 4 | 5 << 16);
        op(ExecuteOp.POINT, 1 | 6 << 16);
        op(ExecuteOp.TEXTURELOAD, texture, device.asDevice3().getTextureHandle(source));
        op(
                ExecuteOp.STATERENDER,
                OldRenderState.TEXTUREHANDLE.id(),
                texture,
                256 + 1,
                1,
                OldRenderState.TEXTUREHANDLE.id(),
                0);
        quadFrom(0);
        op(ExecuteOp.EXIT);
        op(ExecuteOp.SPAN, 0);
        execute();
        screen.showsQuarters(16, RED, GREEN, BLACK, YELLOW)
                .shows(25, 20, RED)
                .shows(25, 25, GREEN)
                .shows(25, 24, BLACK);
    }

    @OnBothExecutors
    void verticesKeepTheMatricesAndMaterialThatTheyWereProcessedWith(Screen screen) {
        start(screen);
        out.put(0, facingQuad(0.25f), 0, 128);
        int world = device.createMatrix();
        int step = matrix(Matrices.translation(0.5f, 0, 0));
        op(ExecuteOp.MATRIXLOAD, world, matrix(Matrices.translation(-0.5f, 0.5f, 0)));
        op(ExecuteOp.STATETRANSFORM, Device7.WORLD, world);
        op(ExecuteOp.STATELIGHT, LightState.MATERIAL.id(), glowing(RED));
        op(ExecuteOp.PROCESSVERTICES, TRANSFORMLIGHT, 0, 4, 0);
        op(ExecuteOp.MATRIXMULTIPLY, world, world, step, world, world, step);
        op(ExecuteOp.STATELIGHT, LightState.MATERIAL.id(), glowing(GREEN));
        op(ExecuteOp.PROCESSVERTICES, TRANSFORMLIGHT, 4 << 16, 4, 0);
        quadFrom(0);
        quadFrom(4);
        execute();
        screen.showsQuarters(SIZE, RED, GREEN, BLACK, BLACK);
        assertThat(device.getMatrix(world)[12]).isEqualTo(0.5f);
        device.deleteMatrix(world);
        assertThatThrownBy(() -> device.getMatrix(world)).hasMessageContaining("no matrix");
    }

    @OnBothExecutors
    void aBranchSkipsWhatIsOutOfSight(Screen screen) {
        start(screen);
        out.put(0, facingQuad(0.25f), 0, 128).put(128, screenQuad(ALL, 0, RED), 0, 128);
        op(ExecuteOp.SETSTATUS, 1, INTERSECTIONS, 0, 0, 0, 0);
        op(ExecuteOp.STATETRANSFORM, Device7.WORLD, matrix(Matrices.translation(5, 0, 0)));
        op(ExecuteOp.PROCESSVERTICES, TRANSFORMLIGHT, 0, 4, 0, COPY, 4 | 4 << 16, 4, 0);
        op(ExecuteOp.BRANCHFORWARD, INTERSECTIONS, 0, 0, 0);
        quadFrom(4);
        op(ExecuteOp.BRANCHFORWARD, INTERSECTIONS, 0, 1, 28);
        op(ExecuteOp.SPAN, 0);
        execute();
        screen.shows(3, 3, RED);
        assertThat(buffer.status()).isEqualTo(INTERSECTION_RIGHT | 2);
    }

    @Test
    void randomInstructionsAreRunOrRefused() {
        start(frame -> {});
        buffer.unlock();
        buffer.setExecuteData(0, 8, 256, 256);
        var random = new Random(3);
        Set<String> refusals = new HashSet<>();
        for (int round = 0; round < 5000; round++) {
            buffer.lock();
            out.position(256);
            while (out.position() < 512) {
                ExecuteOp op = List.of(ExecuteOp.values()).get(random.nextInt(ExecuteOp.values().length));
                op(op, random.ints(op.operandBytes() / 4, -1, 5).boxed().toArray(Number[]::new));
            }
            buffer.unlock();
            try {
                device.execute(buffer, device.asDevice3().createViewport());
            } catch (D3dException e) {
                refusals.add(e.getMessage());
            }
        }
        assertThat(refusals).contains("a branch leaves the instructions", "vertex 1 has not been processed");
    }
}
