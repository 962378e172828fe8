package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.stream.packing.PackCollector;
import io.github.w3cs.stream.packing.PackWriter;
import io.github.w3cs.stream.sim.Conditions;
import io.github.w3cs.stream.sim.Outcome;
import io.github.w3cs.stream.sim.Simulation;
import io.github.w3cs.stream.sim.Transport;
import io.github.w3cs.stream.support.Micros;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of live streaming: what a simulated lossy link shows, and what viewers cost a real server. */
final class StreamReport {
    private static final int SEEDS = 3;
    private static final int ROUND_TRIP_MILLIS = 100;
    private static final int FRAMES_PER_SECOND = 40;
    private static final double NANOS_PER_MS = 1e6;

    private StreamReport() {}

    static void loss(List<String> scenes) throws IOException {
        Table table = new Table(
                "Simulated WebTransport at a 100 ms round trip, the worst of " + SEEDS + " seeds",
                "Scene, loss",
                "Shown, %",
                "Wrong",
                "p95 delay over the path, ms",
                "Mbit/s");
        for (String scene : scenes) {
            List<Frame> frames = Scenes.load(scene);
            for (int percent : new int[] {0, 1, 5}) {
                List<Outcome> runs = new ArrayList<>();
                for (int seed = 1; seed <= (percent == 0 ? 1 : SEEDS); seed++) {
                    runs.add(simulate(
                            frames,
                            null,
                            Conditions.of(ROUND_TRIP_MILLIS, percent / 100.0, seed)
                                    .over(Transport.WEBTRANSPORT)));
                }
                table.row(
                        Scenes.label(scene) + ", " + percent + "%",
                        100
                                * runs.stream()
                                        .mapToDouble(Outcome::shownShare)
                                        .min()
                                        .orElseThrow(),
                        runs.stream().mapToLong(Outcome::wrong).sum(),
                        runs.stream()
                                        .mapToLong(run -> run.delays().percentile(95))
                                        .max()
                                        .orElseThrow()
                                / Micros.MILLISECOND,
                        runs.stream()
                                .mapToDouble(run -> run.megabits(run.sentBytes()))
                                .max()
                                .orElseThrow());
            }
        }
    }

    static void start(List<String> scenes, Path work) throws IOException {
        Table table =
                new Table("Bytes up to the first frame", "Scene, joining at", "Cold", "With its pack", "Share, %");
        Conditions clean = Conditions.of(ROUND_TRIP_MILLIS, 0, 1);
        Path file = work.resolve("scene.pack");
        for (String scene : scenes) {
            List<Frame> frames = Scenes.load(scene);
            writePack(frames, file);
            try (Pack pack = Pack.open(file)) {
                for (Frame first : List.of(frames.getFirst(), frames.get(frames.size() / 2))) {
                    long cold = simulate(List.of(first), null, clean).startBytes();
                    long warm = simulate(List.of(first), pack, clean).startBytes();
                    table.row(Scenes.label(scene) + ", frame " + first.number(), cold, warm, 100.0 * warm / cold);
                }
            }
        }
    }

    private static void writePack(List<Frame> frames, Path file) throws IOException {
        try (PackWriter pack = new PackWriter(Files.newOutputStream(file));
                PackCollector collector = new PackCollector(pack, Codec.preferred(), EncoderOptions.defaults())) {
            for (Frame frame : frames) {
                collector.add(frame);
            }
        }
    }

    private static Outcome simulate(List<Frame> frames, @Nullable Pack pack, Conditions link) throws IOException {
        try (Simulation simulation =
                new Simulation(Codec.preferred(), EncoderOptions.defaults(), pack, link, FRAMES_PER_SECOND)) {
            for (Frame frame : frames) {
                simulation.play(frame);
            }
            simulation.finish();
            return simulation.outcome();
        }
    }

    static void relay(List<String> scenes) throws IOException, InterruptedException {
        Table table = new Table(
                "Server CPU over WebSocket, ms a frame",
                "Scene, viewers",
                "Encoding",
                "Relay and sockets",
                "For each viewer");
        for (String scene : scenes) {
            List<Frame> frames = Scenes.load(scene);
            serve(frames, 16); // for the compiler
            for (int viewers : new int[] {1, 4, 16}) {
                Cpu cpu = serve(frames, viewers);
                double perFrame = NANOS_PER_MS * (frames.size() - Scenes.WARM_UP_FRAMES);
                table.row(
                        Scenes.label(scene) + ", " + viewers,
                        cpu.encoding / perFrame,
                        cpu.sending / perFrame,
                        (cpu.encoding + cpu.sending) / perFrame / viewers);
            }
        }
    }

    /** Each frame waits for the viewers to have the one before, so that none is skipped on a busy machine. */
    private static Cpu serve(List<Frame> frames, int count) throws IOException, InterruptedException {
        try (StreamServer server = StreamServer.start(ServerOptions.defaults().webRtc(false), Codec.preferred());
                BlindViewers viewers = new BlindViewers(server.viewUrl(), count)) {
            Cpu start = Cpu.now();
            for (int i = 0; i < frames.size(); i++) {
                start = i == Scenes.WARM_UP_FRAMES ? Cpu.now() : start;
                server.offer(frames.get(i));
                viewers.awaitArrival();
            }
            Cpu end = Cpu.now();
            return new Cpu(end.encoding - start.encoding, end.sending - start.sending);
        }
    }

    /** Thread CPU time in nanoseconds. What is not the benchmark's own or the relay's is the encoder's. */
    private record Cpu(long encoding, long sending) {
        static Cpu now() {
            long encoding = 0;
            long sending = 0;
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                long nanos = Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()));
                String name = thread.getName();
                if (name.startsWith("w3cs-relay")) {
                    sending += nanos;
                } else if (!name.equals("main") && !name.startsWith("HttpClient")) {
                    encoding += nanos;
                }
            }
            return new Cpu(encoding, sending);
        }
    }
}
