package io.github.w3cs.render.software;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.fixtures.shaded.DeferredScene;
import io.github.w3cs.fixtures.wild.WildFrames;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.software.lanes.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamePixelsTest {
    private static List<Integer> digests(int threads, Kernels kernels, int frames, int width, int height) {
        try (Renderer renderer = new SoftwareRenderer(width, height, threads, kernels)) {
            return LongStream.range(0, frames)
                    .mapToObj(seed -> {
                        renderer.reset();
                        return Arrays.hashCode(renderer.render(WildFrames.frame(seed, width, height))
                                .pixels());
                    })
                    .toList();
        }
    }

    @Test
    void atAnyThreadCount() {
        List<Integer> alone = digests(1, Kernels.THREADED, 60, 201, 150);
        assertThat(alone.stream().distinct()).hasSizeGreaterThan(50);
        assertThat(digests(2, Kernels.THREADED, 60, 201, 150)).isEqualTo(alone);
        assertThat(digests(7, Kernels.THREADED, 60, 201, 150)).isEqualTo(alone);
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 256, 512})
    void threadedOrFusedAtAnyVectorWidth(int bits) {
        assertThat(digests(1, Kernels.fused(bits), 16, 24, 18)).isEqualTo(digests(1, Kernels.THREADED, 16, 24, 18));
    }

    @Test
    void withSurfacesToo() {
        Frame whole = DeferredScene.frame(70, 20);
        // Uncompiled fused code is slow, so only one sphere in nine is kept.
        List<Command> commands = IntStream.range(0, whole.commands().size())
                .filter(i -> i % 9 == 0 || !(whole.commands().get(i) instanceof Draw draw) || draw.indices() == null)
                .mapToObj(whole.commands()::get)
                .toList();
        Frame frame = whole.withCommands(commands);
        try (Renderer plain = new SoftwareRenderer(70, 20, 1, Kernels.THREADED);
                Renderer fast = new SoftwareRenderer(70, 20, 3, Kernels.fused(256))) {
            assertThat(fast.render(frame).pixels())
                    .isEqualTo(plain.render(frame).pixels());
            for (Surface surface : frame.surfaces()) {
                assertThat(fast.read(surface)).isEqualTo(plain.read(surface));
            }
        }
    }
}
