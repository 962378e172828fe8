package io.github.w3cs.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.device.FrameSink;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code game.c} under Wine through the DLLs. A status other than 0 is the line there that failed. */
class WindowsGameTest {
    private static final int[] QUARTERS = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00};

    private static WineBox wine;

    private final List<Frame> frames = new ArrayList<>();
    private final News news = new News();

    @BeforeAll
    static void start() throws Exception {
        wine = new WineBox();
    }

    @AfterAll
    static void stop() throws Exception {
        if (wine != null) {
            wine.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void everyHabitOfGamesDrawsThePicture(int version) throws Exception {
        assertThat(play(version, "habits", frames::add, 0, Map.of())).isZero();

        assertThat(frames).extracting(Frame::number).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9);
        frames.forEach(WindowsGameTest::assertQuarters);
        assertThat(news.all)
                .containsExactly(
                        version,
                        new GameProxy.Window(10, 20, 64, 64, 64, 64, false),
                        "IDirect3DDevice" + version + "::DrawRectPatch: this call is not supported",
                        new GameProxy.Window(50, 60, 64, 64, 128, 128, false),
                        News.ENDED);
        Cursor cursor = frames.getLast().cursor();
        assertThat(cursor)
                .extracting(Cursor::hotX, Cursor::hotY, Cursor::visible)
                .containsExactly(3, 4, true);
        assertThat(cursor.pixels().intAt(0)).isEqualTo(0xFF00FF00);
    }

    @Test
    void aResetOfAnExtendedDeviceKeepsItsResources() throws Exception {
        assertThat(play(9, "extended", frames::add, 0, Map.of())).isZero();
        assertThat(news.all).containsExactly(9, News.ENDED);
    }

    @Test
    void aKilledGameLeavesEveryWholeFrameAndWasHeldToItsRate() throws Exception {
        List<Long> times = new ArrayList<>();
        FrameSink sink = frame -> {
            frames.add(frame);
            times.add(System.nanoTime());
        };
        assertThat(play(9, "killed", sink, 10, Map.of())).isEqualTo(3);

        assertThat(frames).hasSize(20).allSatisfy(WindowsGameTest::assertQuarters);
        assertThat(news.all).endsWith(News.ENDED);
        assertThat(Duration.ofNanos(times.getLast() - times.getFirst())).isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void theGameGoesOnWhenTheSinkFails() throws Exception {
        var failure = new IllegalStateException("the disk is full");
        FrameSink sink = frame -> {
            frames.add(frame);
            throw failure;
        };
        assertThat(play(9, "loop", sink, 0, Map.of())).isZero();
        assertThat(frames).hasSize(1);
        assertThat(news.all).endsWith(failure);
    }

    @Test
    void theHostCanDrawToo() throws Exception {
        assertThat(play(9, "habits", frames::add, 0, Map.of("W3CS_SHOW", "1"))).isZero();
        assertThat(frames).hasSize(9).allSatisfy(WindowsGameTest::assertQuarters);
    }

    @Test
    void withNoProxyTheRealDirect3dDraws() throws Exception {
        assertThat(wine.play(9, "readbacks", Map.of())).isZero();
    }

    private int play(int version, String scene, FrameSink sink, double rate, Map<String, String> more)
            throws Exception {
        try (var proxy = GameProxy.listen(sink, news)) {
            proxy.pace(rate);
            Map<String, String> variables = new HashMap<>(proxy.environment());
            variables.putAll(more);
            int status = wine.play(version, scene, variables);
            assertThat(proxy.awaitDisconnect(Duration.ofMinutes(1))).isTrue();
            return status;
        }
    }

    private static void assertQuarters(Frame frame) {
        try (Renderer renderer = Renderers.open("software", frame.width(), frame.height())) {
            Picture picture = renderer.render(frame);
            assertThat(IntStream.range(0, 64 * 64)
                            .map(i -> picture.argb(i % 64, i / 64) & 0xFFFFFF)
                            .toArray())
                    .as("frame " + frame.number())
                    .isEqualTo(IntStream.range(0, 64 * 64)
                            .map(i -> QUARTERS[i % 64 / 32 + i / 64 / 32 * 2])
                            .toArray());
        }
    }
}
