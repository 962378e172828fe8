package io.github.w3cs.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.SurfaceSupport;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TermsTest {
    @Test
    void askForNoMoreThanTheExecutorDraws() {
        Terms strong = Terms.of(drawingTo(EnumSet.allOf(SurfaceFormat.class)), 0);
        assertThat(strong.capabilities())
                .as("a capability that changes the picture needs a case in Terms.draws")
                .containsExactlyInAnyOrderElementsOf(Stream.of(Capability.values())
                        .filter(capability -> capability.fallback() != Capability.Fallback.LEFT_OUT)
                        .toList())
                .doesNotContain(Capability.QUERIES);
        assertThat(Terms.of(drawingTo(Set.of(SurfaceFormat.A8R8G8B8)), 0).capabilities())
                .doesNotContain(Capability.RENDER_TARGETS);
        assertThat(strong.limits().get(Limit.TEXTURE_SIZE)).isEqualTo(16384);

        Terms weak = Terms.of(
                new Capabilities(Set.of(Feature.LAYERED_TEXTURES), Set.copyOf(TextureFormat.BASIC), 2048, 2048), 0);
        assertThat(weak.capabilities())
                .containsExactlyInAnyOrder(
                        Capability.BUFFER_CONTENT,
                        Capability.CLEAR_RECTANGLES,
                        Capability.CLIP_PLANES,
                        Capability.DERIVED_TEXTURES,
                        Capability.INDEX_COPIES);
        assertThat(weak.limits().get(Limit.TEXTURE_SIZE)).isEqualTo(2048);
    }

    @Test
    void aUsualDeviceTakesEveryDefault() {
        assertThat(negotiated(Limits.DEFAULT, 0)).isEqualTo(Limits.DEFAULT);
        assertThat(negotiated(Limits.DEFAULT, 4)).isEqualTo(Limits.DEFAULT);
    }

    @Test
    void theServersLimitsHoldAsFarAsTheDeviceReaches() {
        Limits served = Limits.DEFAULT
                .with(Limit.DRAWS, 500_000)
                .with(Limit.TEXTURE_SIZE, 16384)
                .with(Limit.FRAME_BYTES, 1000);
        assertThat(negotiated(served, 8)).isEqualTo(served);

        Limits phone = negotiated(served, 1);
        assertThat(phone.get(Limit.STORAGE_BYTES)).isEqualTo(256 << 20);
        assertThat(phone.get(Limit.DRAWS)).isEqualTo(131_072);
        assertThat(phone.get(Limit.FRAME_BYTES)).isEqualTo(1000);
    }

    private static Limits negotiated(Limits served, double gibibytes) {
        Terms terms = Terms.of(drawingTo(EnumSet.allOf(SurfaceFormat.class)), gibibytes);
        return EncoderOptions.defaults()
                .withLimits(served)
                .negotiatedWith(Control.Hello.ofReceiver("viewer", terms.limits()))
                .limits();
    }

    private static Capabilities drawingTo(Set<SurfaceFormat> formats) {
        return new Capabilities(
                EnumSet.allOf(Feature.class),
                EnumSet.allOf(TextureFormat.class),
                16384,
                16384,
                new SurfaceSupport(formats, formats, formats));
    }
}
