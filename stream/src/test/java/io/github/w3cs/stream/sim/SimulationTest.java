package io.github.w3cs.stream.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.support.Micros;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final List<Frame> FRAMES =
            IntStream.rangeClosed(1, 200).mapToObj(Scene::frame).toList();
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    @ParameterizedTest
    @CsvSource({"0, 0", "30, 0", "100, 0", "600, 0", "65, 35"})
    void aCleanLinkShowsEveryFrame(int roundTrip, int jitter) throws IOException {
        Outcome outcome = run(FRAMES, new Conditions(roundTrip, jitter, 0, UNLIMITED, 1));
        assertThat(outcome.shown()).isEqualTo(FRAMES.size());
        assertThat(outcome.delays().percentile(100)).isLessThanOrEqualTo(jitter * Micros.MILLISECOND);
    }

    @Test
    void aCleanLinkPaysNothingForParity() throws IOException {
        long encoded = 0;
        try (var writer = new FrameWriter(OutputStream.nullOutputStream())) {
            writer.write(FRAMES.get(0));
            for (Frame frame : FRAMES.subList(1, FRAMES.size())) {
                encoded += writer.write(frame);
            }
        }
        assertThat((double) run(FRAMES, Conditions.of(100, 0, 1)).sentBytes()).isLessThan(encoded * 1.002);
    }

    @ParameterizedTest
    @CsvSource({"0.01, 0, 0.9", "0.05, 0, 0.6", "0.05, 30, 0.6"})
    void meetsTheLossTargets(double loss, int jitter, double share) throws IOException {
        for (int seed = 1; seed <= 3; seed++) {
            assertMeetsTarget(run(FRAMES, new Conditions(100, jitter, loss, UNLIMITED, seed)), share);
        }
    }

    @ParameterizedTest
    @CsvSource({"rts-base, 1", "rts-battle, 3", "skinned-army, 1", "skinned-march, 1"})
    void meetsTheLossTargetOnTheCorpus(String scene, int seed) throws IOException {
        Path file = Path.of(System.getProperty("w3cs.shared"), "corpus", scene + ".w3cs.zst");
        assumeTrue(Files.exists(file), "the corpus is absent");
        List<Frame> frames = new ArrayList<>();
        try (FrameReader reader = FrameReader.open(file)) {
            for (Frame frame; (frame = reader.next()) != null; ) {
                frames.add(frame);
            }
        }
        assertMeetsTarget(run(frames, Conditions.of(100, 0.05, seed).over(Transport.WEBTRANSPORT)), 0.6);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.5})
    void heavyLossShowsNothingWrong(double loss) throws IOException {
        assertThat(run(FRAMES, new Conditions(100, 50, loss, 20, 1)).shown()).isPositive();
    }

    @Test
    void aSlowLinkDropsFramesAndDoesNotQueueThem() throws IOException {
        Outcome outcome = run(FRAMES, new Conditions(100, 0, 0, 2, 1));
        assertThat(outcome.drops().get(Drop.CONGESTION)).isGreaterThan(50);
        assertThat(outcome.megabits(outcome.sentBytes())).isBetween(1.6, 2.2);
        assertThat(outcome.delays().percentile(50)).isLessThan(250 * Micros.MILLISECOND);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.2, 1})
    void theBitRateNeverPassesTheLinks(double megabits) throws IOException {
        Outcome outcome = run(FRAMES.subList(0, 12), new Conditions(100, 0, 0, megabits, 1));
        long onePacket = 1200; // which may have been half sent as the clock started
        assertThat(outcome.sentBytes()).isPositive();
        assertThat(outcome.megabits(outcome.sentBytes() + outcome.repeatedBytes() - onePacket))
                .isLessThanOrEqualTo(megabits);
    }

    /** The targets of the real link, which {@code scripts/bench network} measures, as shares of 40 frames a second. */
    @ParameterizedTest
    @CsvSource({"0, Infinity, 0.95, 30", "0.01, Infinity, 0.9, 30", "0.05, Infinity, 0.8, 30", "0, 2.4, 0.5, 130"})
    void webTransportKeepsItsRateThroughLossAndItsQueueShortUnderACap(
            double loss, double megabits, double share, int delayMillis) throws IOException {
        Outcome outcome = run(FRAMES, new Conditions(100, 0, loss, megabits, 1, Transport.WEBTRANSPORT));
        assertThat(outcome.shownShare()).isGreaterThanOrEqualTo(share);
        assertThat(outcome.delays().percentile(95)).isLessThanOrEqualTo(delayMillis * Micros.MILLISECOND);
    }

    @Test
    void congestionControlMakesLossCostTheOtherTransportsTheirFrames() throws IOException {
        Conditions lossy = Conditions.of(100, 0.01, 1);
        assertThat(run(FRAMES, lossy.over(Transport.WEBSOCKET)).shownShare()).isBetween(0.4, 0.8);
        assertThat(run(FRAMES, lossy.over(Transport.WEBRTC)).shownShare()).isLessThan(0.3);
    }

    @Test
    void texelsThatChangeCrossALossyLinkOnce() throws IOException {
        List<Frame> film = IntStream.rangeClosed(1, 200).mapToObj(Scene::film).toList();
        long clean =
                run(film, Conditions.of(100, 0, 1).over(Transport.WEBTRANSPORT)).sentBytes();
        Outcome lossy = run(film, Conditions.of(100, 0.02, 1).over(Transport.WEBTRANSPORT));
        assertThat(lossy.shownShare()).isGreaterThan(0.9);
        assertThat((double) lossy.sentBytes()).isLessThan(1.45 * clean);
    }

    @Test
    void aSeedDecidesTheOutcome() throws IOException {
        long bytes = run(FRAMES, Conditions.of(100, 0.05, 7)).sentBytes();
        assertThat(run(FRAMES, Conditions.of(100, 0.05, 7)).sentBytes()).isEqualTo(bytes);
        assertThat(run(FRAMES, Conditions.of(100, 0.05, 8)).sentBytes()).isNotEqualTo(bytes);
    }

    private static void assertMeetsTarget(Outcome outcome, double share) {
        assertThat(outcome.shownShare()).isGreaterThanOrEqualTo(share);
        assertThat(outcome.delays().percentile(95)).isLessThanOrEqualTo(100 * Micros.MILLISECOND);
    }

    private static Outcome run(List<Frame> frames, Conditions link) throws IOException {
        try (var simulation = new Simulation(Codec.preferred(), EncoderOptions.defaults(), null, link, 40)) {
            for (Frame frame : frames) {
                simulation.play(frame);
            }
            simulation.finish();
            Outcome outcome = simulation.outcome();
            assertThat(outcome.wrong()).isZero();
            long dropped =
                    outcome.drops().values().stream().mapToLong(Long::longValue).sum();
            assertThat(outcome.shown() + dropped)
                    .as("every frame is accounted for")
                    .isEqualTo(frames.size());
            return outcome;
        }
    }
}
