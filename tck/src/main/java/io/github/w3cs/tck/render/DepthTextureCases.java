package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Feature;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Shadow maps, and other ways to sample depth. The map has the depths 0.2 and 0.4 above 0.6 and 1. */
abstract class DepthTextureCases extends Cases {
    private static final String PROJECTED = "ps_2_0|dcl t0|dcl_2d s0|texldp r0, t0, s0|mov oC0, r0";

    DepthTextureCases(RendererSuite suite) {
        super(suite);
    }

    private Scene map(SurfaceFormat format, DepthSampling way) {
        var depth = new Surface(2, format, 2, 2);
        Scene scene =
                scene().to(new Surface(1, SurfaceFormat.A8R8G8B8, 2, 2), depth).set(RenderState.COLORWRITEENABLE, 0);
        for (int texel = 0; texel < 3; texel++) {
            int left = texel % 2;
            int top = texel / 2;
            double z = 0.2 * (texel + 1);
            scene.quad((x, y) -> Vertex.screen(left + x - 0.5, top + y - 0.5, z, 1));
        }
        return scene.sampling(depth)
                .set(RenderState.COLORWRITEENABLE, 0xF)
                .with(s -> way.set(s, 0))
                .shader(PROJECTED);
    }

    private Scene shadows() {
        return map(SurfaceFormat.D24S8, DepthSampling.COMPARE);
    }

    private void check(Runnable check) {
        withFeature(Feature.DEPTH_TEXTURES, check);
    }

    @ParameterizedTest
    @EnumSource(names = {"D24S8", "D24X8", "D16"})
    void aSampleIsLitUnlessItsProjectedReferenceIsBeyondTheDepth(SurfaceFormat format) {
        check(() -> {
            map(format, DepthSampling.COMPARE).sampleAt(1.5, 0.5, 0.7, 2).expectArgb(WHITE);
            map(format, DepthSampling.COMPARE).sampleAt(1.5, 0.5, 0.9, 2).expectArgb(0);
            map(format, DepthSampling.COMPARE).sampleAt(0.75, 0.75, 1.5, 1).expectArgb(WHITE);
        });
    }

    @Test
    void aLinearFilterMixesComparisonsAndNotDepths() {
        // Three quarters of the way from the first row, which is all in shadow, to the second.
        check(() -> shadows()
                .filter(TextureFilter.LINEAR)
                .sampleAt(0.5, 0.625, 0.5, 1)
                .expect(0xBFBFBF));
    }

    @Test
    void theBorderIsADepthToo() {
        check(() -> shadows()
                .filter(TextureFilter.LINEAR)
                .sampler(SamplerState.ADDRESSU, TextureAddress.BORDER)
                .sampler(SamplerState.BORDERCOLOR, WHITE)
                .sampleAt(0, 0.25, 0.5, 1)
                .expect(GREY));
    }

    @ParameterizedTest
    @CsvSource({"0.3, ffffff", "0.5, 000000"})
    void fixedFunctionComparesWithTheThirdCoordinate(double reference, String rgb) {
        check(() -> shadows()
                .with(s -> s.pixelShader(null))
                .color(0, TextureOp.SELECTARG1, TextureArg.TEXTURE, TextureArg.CURRENT)
                .stage(
                        0,
                        StageState.TEXTURETRANSFORMFLAGS,
                        TextureTransform.COUNT4.id() | TextureTransform.PROJECTED.id())
                .sampleAt(1.5, 0.5, 2 * reference, 2)
                .expect(hex(rgb)));
    }

    @ParameterizedTest
    @CsvSource({
        "DEPTH, 0, 33333333",
        "RED, 0, ff330000",
        "GATHER, 0, 336699ff",
        "COMPARE_16, 12000, ffffffff",
        "COMPARE_16, 14000, 00000000",
        "COMPARE_24, 3000000, ffffffff",
        "COMPARE_24, 0.3, 00000000"
    })
    void eachWayGivesItsChannels(DepthSampling way, double reference, String argb) {
        check(() ->
                map(SurfaceFormat.D24S8, way).sampleAt(0.25, 0.25, reference, 1).expectArgb(hex(argb)));
    }

    @Test
    void depthFromAnEarlierFrameIsSampledAsATexture() {
        int[] texels =
                Stream.of(0.2f, 0f, 0.8f, 0f).mapToInt(Float::floatToIntBits).toArray();
        var content = new Texture(0, TextureFormat.G32R32F, 2, 1, List.of(words(texels)));
        check(() -> scene().texture(0, content)
                .with(s -> DepthSampling.COMPARE.set(s, 0))
                .filter(TextureFilter.LINEAR)
                .shader(PROJECTED)
                .sampleAt(0.375, 0.5, 0.5, 1)
                .expect(0x404040));
    }
}
