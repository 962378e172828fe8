package io.github.w3cs.render.gl.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.render.gl.Gl;
import io.github.w3cs.render.gl.GlRenderers;
import io.github.w3cs.tck.render.RendererSuite;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A context that cannot filter 32-bit floats, as on most phones. */
class PhoneTest {
    private static final int SIZE = 64;
    private static final int RGBA32F = 0x8814;
    private static final int MAG_FILTER = 0x2800;
    private static final int LINEAR = 0x2601;

    private final Set<Object> seen = new HashSet<>();

    @ParameterizedTest
    @EnumSource(names = {"V8U8", "A2B10G10R10", "L16", "A16B16G16R16F", "G32R32F"})
    void wideTexturesAreStillFilteredAndEveryTargetIsStated(TextureFormat format) {
        try (Renderer whole = RendererSuite.openOrSkip(Renderers.provider("gl"), SIZE, SIZE);
                Renderer phone = GlRenderers.open(withoutFloatFiltering(GlProvider.openContext()), SIZE, SIZE)) {
            assertThat(phone.capabilities()).isEqualTo(whole.capabilities());
            for (float repeats : new float[] {0.7f, 11}) {
                Frame frame = frame(noise(format), repeats);
                assertThat(Difference.between(whole.render(frame), phone.render(frame)))
                        .matches(Difference::isSlight);
            }
            assertThat(seen).as("floats or a linear filter").hasSize(1);
        }
    }

    private Gl withoutFloatFiltering(Gl gl) {
        return (Gl) Proxy.newProxyInstance(
                Gl.class.getClassLoader(), new Class<?>[] {Gl.class}, (_, method, values) -> {
                    if (method.getName().equals("texStorage2D") && values[2].equals(RGBA32F)) {
                        seen.add(RGBA32F);
                    } else if (method.getName().equals("samplerParameteri")
                            && values[1].equals(MAG_FILTER)
                            && values[2].equals(LINEAR)) {
                        seen.add(LINEAR);
                    }
                    return values != null && values[0] == Gl.Extension.FLOAT_FILTERING
                            ? false
                            : method.invoke(gl, values);
                });
    }

    private static Texture noise(TextureFormat format) {
        var random = new Random(1);
        List<Blob> levels = new ArrayList<>();
        for (int side = 8; side > 0; side /= 2) {
            byte[] texels = new byte[side * side * format.blockBytes()];
            for (int at = 0; at < texels.length; at += format.blockBytes()) {
                format.layout().writeArgb(texels, at, random.nextInt());
            }
            levels.add(Blob.adopt(texels));
        }
        return new Texture(1, format, 8, 8, levels);
    }

    private static Frame frame(Texture texture, float repeats) {
        State state = State.builder()
                .texture(0, texture)
                .set(0, SamplerState.MINFILTER, TextureFilter.LINEAR)
                .set(0, SamplerState.MAGFILTER, TextureFilter.LINEAR)
                .set(0, SamplerState.MIPFILTER, TextureFilter.POINT)
                .build();
        ByteBuffer corners = ByteBuffer.allocate(4 * 24).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < 4; corner++) {
            int x = corner % 2;
            int y = corner / 2;
            corners.putFloat(x * SIZE)
                    .putFloat(y * SIZE)
                    .putFloat(0)
                    .putFloat(1)
                    .putFloat(x * repeats)
                    .putFloat(y * repeats);
        }
        var quad = new Draw(
                state,
                PrimitiveType.TRIANGLESTRIP,
                VertexLayout.of(Fvf.XYZRHW | Fvf.TEX1),
                Blob.adopt(corners.array()));
        return new Frame(1, SIZE, SIZE, List.of(quad));
    }
}
