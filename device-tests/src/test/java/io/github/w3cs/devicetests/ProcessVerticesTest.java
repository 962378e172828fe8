package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.pack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.VertexBuffer;
import io.github.w3cs.device.direct3d.Device8;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessVerticesTest {
    private static final int PROCESSED = Fvf.XYZRHW | Fvf.DIFFUSE | Fvf.TEX1;
    private static final int STRIDE = 28;

    private final Device9 device = new Device9(Game.PARAMETERS, _ -> {});
    private final VertexBuffer source = device.createVertexBuffer(64, 0, 0, Pool.SYSTEMMEM);
    private final VertexBuffer results = device.createVertexBuffer(2 * STRIDE, 0, PROCESSED, Pool.SYSTEMMEM);

    ProcessVerticesTest() {
        source.lock(32, 0, 0).put(pack(0.5f, 0.5f, 0.5f, 0f, 0f, -1f, 0.25f, 0.75f));
        source.unlock();
        device.setStreamSource(0, source, 0, 32);
        device.setFvf(OldVertex.VERTEX);
    }

    private static List<Object> second(VertexBuffer buffer) {
        ByteBuffer in = buffer.lock(STRIDE, 0, Lock.READONLY);
        return List.of(
                in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat(), in.getInt(), in.getFloat(), in.getFloat());
    }

    @Test
    void fixedFunctionTransformsAndLights() {
        device.setTransform(TransformState.WORLD, Matrices.translation(-1, 0, 0));
        device.setViewport(new Viewport(4, 0, 16, 32, 0.5f, 1));
        device.setMaterial(new Material(new Color(1, 0, 0, 1), Color.ZERO, Color.ZERO, Color.ZERO, 0));
        device.lightEnable(0, true);
        device.processVertices(1, 1, 1, results, null, Device9.DONOTCOPYDATA);
        assertThat(second(results)).containsExactly(8f, 8f, 0.75f, 1f, OPAQUE | RED, 0f, 0f);
        device.processVertices(1, 1, 1, results, null, 0);
        assertThat(second(results)).endsWith(0.25f, 0.75f);
        assertThatThrownBy(() -> device.processVertices(0, 1, 2, results, null, 0))
                .hasMessageContaining("do not fit");
    }

    @Test
    void aShaderWritesItsOutputs() {
        device.setVertexShader(device.createVertexShader(
                Assembler.assemble("vs_1_1\ndcl_position v0\nadd oPos, v0, c0\nmov oD0, c0\nmov oT0, v0")));
        device.setVertexShaderConstantF(0, 0, 0, 1, 1);
        device.processVertices(1, 1, 1, results, null, 0);
        assertThat(second(results)).containsExactly(20f, 12f, 0.75f, 0.5f, OPAQUE | BLUE, 0.5f, 0.5f);
    }

    @Test
    void direct3d8WritesTheBuffersFormat() {
        var older = new Device8(Game.PARAMETERS, _ -> {});
        older.setStreamSource(0, source, 32);
        older.setVertexShader(OldVertex.VERTEX);
        older.processVertices(1, 1, 1, results, 0);
        assertThat(second(results)).startsWith(24f, 8f, 0.5f, 1f);
    }
}
