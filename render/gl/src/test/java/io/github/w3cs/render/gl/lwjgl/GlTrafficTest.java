package io.github.w3cs.render.gl.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.gl.Gl;
import io.github.w3cs.render.gl.GlRenderers;
import io.github.w3cs.render.pipeline.Texels;
import io.github.w3cs.tck.render.RendererSuite;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.opengles.GLES;

/** What the executor sends to GL, seen by a spy between the two. */
class GlTrafficTest {
    private static final int SIZE = 16;
    private static final int GL_ARRAY_BUFFER = 0x8892;
    private static final VertexLayout LAYOUT = VertexLayout.of(Fvf.XYZRHW | Fvf.DIFFUSE | Fvf.TEX1);
    private static final Indices SQUARE = Indices.of(IndexFormat.INDEX16, 0, 1, 2, 3);

    private final Map<String, Integer> calls = new HashMap<>();
    private int vertexWrites;
    private int vertexAllocations;
    private Renderer renderer;

    @BeforeEach
    void open() {
        RendererSuite.openOrSkip(new GlProvider(), 1, 1).close();
        Gl real = GlProvider.openContext();
        Gl spy = (Gl) Proxy.newProxyInstance(
                Gl.class.getClassLoader(), new Class<?>[] {Gl.class}, (proxy, method, arguments) -> {
                    String name = method.getName();
                    calls.merge(name, 1, Integer::sum);
                    boolean vertices = name.startsWith("buffer") && arguments[0].equals(GL_ARRAY_BUFFER);
                    vertexWrites += vertices && name.equals("bufferSubData") ? 1 : 0;
                    vertexAllocations += vertices && name.equals("bufferData") ? 1 : 0;
                    // The binding declines DXT on llvmpipe, which has it all the same.
                    return name.equals("enableExtension") && arguments[0] == Gl.Extension.S3TC
                            ? GLES.getCapabilities().GL_EXT_texture_compression_s3tc
                            : method.invoke(real, arguments);
                });
        renderer = GlRenderers.open(spy, SIZE, SIZE);
    }

    @AfterEach
    void close() {
        if (renderer != null) {
            renderer.close();
        }
    }

    @Test
    void equalContentGoesUpOnceAndUniformsOnceAFrame() {
        for (int frame = 0; frame < 3; frame++) {
            calls.remove("bufferSubData");
            renderer.render(frame(
                    square(-1, 4, noise(TextureFormat.R5G6B5)), square(0xFF808080, 4, noise(TextureFormat.R5G6B5))));
        }
        assertThat(vertexWrites).isOne();
        assertThat(calls)
                .containsEntry("bufferSubData", 1)
                .containsEntry("linkProgram", 1)
                .containsEntry("texSubImage2D", 5);
    }

    @ParameterizedTest
    @EnumSource(names = {"DXT1", "DXT2", "DXT3", "DXT4", "DXT5"})
    void dxtGoesUpAsItIs(TextureFormat format) {
        assumeTrue(GLES.getCapabilities().GL_EXT_texture_compression_s3tc, "this GL has no S3TC");
        Texture texture = noise(format);
        var expected = new Picture(SIZE, SIZE);
        Texels.decode(texture, 0, expected.pixels(), 0, SIZE);
        assertThat(Difference.between(expected, renderer.render(frame(square(-1, 4, texture))))
                        .psnr())
                .isGreaterThan(45);
        assertThat(calls).containsEntry("compressedTexSubImage2D", 5).doesNotContainKey("texSubImage2D");
    }

    @Test
    void aFullVertexBufferStartsAfreshOrGrowsAndLosesNothing() {
        Draw lasting = square(0xFF00FF00, 4, null);
        for (int frame = 0; frame < 24; frame++) {
            Draw passing = square(frame, frame == 20 ? 700_000 : 40_000, null);
            assertThat(renderer.render(frame(lasting, passing)).argb(3, 3)).isEqualTo(frame);
            assertThat(renderer.render(frame(lasting)).argb(3, 3)).isEqualTo(0xFF00FF00);
        }
        assertThat(vertexAllocations).isEqualTo(3);
    }

    @Test
    void aRefusedFrameLeavesTheTargetAsItWas() {
        Draw red = square(0xFFFF0000, 4, null);
        int width = renderer.capabilities().maxTextureSize() + 1;
        var wide = new Texture(0, TextureFormat.A8R8G8B8, width, 1, List.of(Blob.adopt(new byte[4 * width])));
        assertThatThrownBy(() -> renderer.execute(frame(red, square(-1, 4, wide))))
                .isInstanceOf(RenderException.class);
        assertThat(renderer.render(frame()).argb(3, 3)).isEqualTo(0xFF000000);
        assertThat(renderer.render(frame(red)).argb(3, 3)).isEqualTo(0xFFFF0000);
    }

    @ParameterizedTest
    @CsvSource({"200, 1, true", "255, 1, true", "255, 2, false"})
    void loopsRunToTheirEndOrAreRefusedBeforehand(int count, int times, boolean runs) {
        Blob counting = Assembler.assemble(
                """
        ps_3_0
        def c0, 0, 0.000025, 0, 1
        mov r0, c0.xxxw
        %s
        mov oC0, r0
        """.formatted("rep i0\nrep i0\nadd r0.y, r0.y, c0.y\nendrep\nendrep\n".repeat(times)));
        Draw draw = square(-1, 4, null);
        State state = State.builder()
                .pixelShader(counting)
                .set(StateKind.PIXEL_INT, 0, new int[] {count, 0, 0, 0}, 0)
                .build();
        Frame frame = frame(draw.withState(state));
        if (runs) {
            assertThat(renderer.render(frame).argb(3, 3)).isEqualTo(0xFF00FF00);
        } else {
            assertThatThrownBy(() -> renderer.render(frame))
                    .isInstanceOf(RenderException.class)
                    .hasMessageContaining("loops");
        }
    }

    private static Frame frame(Draw... draws) {
        return new Frame(1, SIZE, SIZE, List.of(draws));
    }

    /** Covers the target with the first four of some vertices. */
    private static Draw square(int color, int vertexCount, Texture texture) {
        ByteBuffer bytes = ByteBuffer.allocate(vertexCount * LAYOUT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < 4; corner++) {
            int x = corner & 1;
            int y = corner >> 1;
            bytes.putFloat(SIZE * x - 0.5f)
                    .putFloat(SIZE * y - 0.5f)
                    .putFloat(0)
                    .putFloat(1)
                    .putInt(color)
                    .putFloat(x)
                    .putFloat(y);
        }
        State state = State.builder().texture(0, texture).build();
        return new Draw(state, PrimitiveType.TRIANGLESTRIP, LAYOUT, Blob.adopt(bytes.array()), SQUARE, 0);
    }

    private static Texture noise(TextureFormat format) {
        var random = new Random(1);
        List<Blob> levels = new ArrayList<>();
        for (int side = SIZE; side > 0; side /= 2) {
            byte[] bytes = new byte[(int) format.imageBytes(side, side)];
            random.nextBytes(bytes);
            levels.add(Blob.adopt(bytes));
        }
        return new Texture(0, format, SIZE, SIZE, levels);
    }
}
