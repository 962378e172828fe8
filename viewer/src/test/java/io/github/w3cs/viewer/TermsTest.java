package io.github.w3cs.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.SurfaceSupport;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Limit;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TermsTest {
    @Test
    void askForNoMoreThanTheExecutorDraws() {
        Terms strong = Terms.of(drawingTo(EnumSet.allOf(SurfaceFormat.class)));
        assertThat(strong.capabilities()).isEqualTo(EnumSet.complementOf(EnumSet.of(Capability.QUERIES)));
        assertThat(Terms.of(drawingTo(Set.of(SurfaceFormat.A8R8G8B8))).capabilities())
                .doesNotContain(Capability.RENDER_TARGETS);
        assertThat(strong.limits().get(Limit.TEXTURE_SIZE)).isEqualTo(Limit.TEXTURE_SIZE.defaultValue());

        Terms weak = Terms.of(
                new Capabilities(Set.of(Feature.LAYERED_TEXTURES), Set.copyOf(TextureFormat.BASIC), 2048, 2048));
        assertThat(weak.capabilities())
                .containsExactlyInAnyOrder(
                        Capability.BUFFER_CONTENT, Capability.CLEAR_RECTANGLES, Capability.CLIP_PLANES);
        assertThat(weak.limits().get(Limit.TEXTURE_SIZE)).isEqualTo(2048);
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
