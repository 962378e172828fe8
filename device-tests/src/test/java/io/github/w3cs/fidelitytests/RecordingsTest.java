package io.github.w3cs.fidelitytests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.device.trace.TraceReader;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs look the same after the codec. It needs their recordings, in the folder that {@code w3cs.shared} names. */
class RecordingsTest {
    /** Enough for acknowledged frames to be predicted from. The last two are drawn. */
    private static final int FRAMES = 14;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "corpus/rts-base.w3cs.zst",
                "corpus/rts-battle.w3cs.zst",
                "corpus/skinned-army.w3cs.zst",
                "corpus/skinned-march.w3cs.zst",
                "traces/doom.trace",
                "traces/imgui.trace",
                "traces/irr-Movement.trace",
                "traces/irr-RenderToTexture.trace",
                "traces/irr-SpecialFX.trace",
                "traces/irr-TerrainRendering.trace",
                "traces/sdl-overlay2.trace",
                "traces/sdl-streaming.trace"
            })
    void aRecordingLooksTheSame(String name) throws IOException {
        List<Frame> frames = start(name);
        Showing.Worst worst = Showing.of(EncoderOptions.defaults(), frames).worstOfLast(2);
        assertThat(worst).matches(Showing.Worst::looksTheSame);
        assertThat(worst.psnr()).isGreaterThanOrEqualTo(50);

        EncoderOptions picture = EncoderOptions.defaults().withFidelity(Fidelity.PICTURE);
        Showing showing = Showing.of(picture, frames);
        assertThat(showing.brokenPromise(picture)).isEmpty();
        assertThat(showing.worstOfLast(2)).matches(Showing.Worst::looksTheSame);
    }

    private interface Source {
        Frame next() throws IOException;
    }

    private static List<Frame> start(String name) throws IOException {
        Path file = Path.of(System.getProperty("w3cs.shared", ""), name);
        assumeTrue(Files.exists(file), "there are no recordings");
        if (name.endsWith(".trace")) {
            try (TraceReader reader = new TraceReader(Files.newInputStream(file), false)) {
                return start(reader::next);
            }
        }
        try (FrameReader reader = FrameReader.open(file)) {
            return start(reader::next);
        }
    }

    private static List<Frame> start(Source source) throws IOException {
        List<Frame> frames = new ArrayList<>();
        while (frames.size() < FRAMES) {
            frames.add(source.next());
        }
        return frames;
    }
}
