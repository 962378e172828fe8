package io.github.w3cs.bench;

import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.bench.ReplayProgram.Mode;
import io.github.w3cs.bench.ReplayProgram.Moments;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.host.Game;
import io.github.w3cs.host.Launch;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What it costs to host a game with {@code w3cs run}, beside Wine on llvmpipe and x264. */
final class HostReport {
    private static final int FPS = 40;
    private static final int WARM_UP = FPS * (Effort.isShort() ? 15 : 60);
    private static final int FRAMES = FPS * (Effort.isShort() ? 6 : 30);
    private static final int PEER_WARM_UP = 4;
    private static final int PEER_FRAMES = Effort.isShort() ? 16 : 72;
    private static final int TARGET_DRAWS = 500;
    private static final double NANOS_A_MS = 1e6;

    private final Path launcher;
    private final Path folder;

    private record Cpu(double jvm, double game, double all) {
        static Cpu of(ProcessFamily family) {
            return new Cpu(
                    family.cpuMillis(ProcessFamily.JVM),
                    family.cpuMillis(ProcessFamily.GAME),
                    family.cpuMillis(ProcessFamily.ALL));
        }

        Cpu eachSince(Cpu start, int frames) {
            return new Cpu((jvm - start.jvm) / frames, (game - start.game) / frames, (all - start.all) / frames);
        }
    }

    HostReport(Path launcher, Path folder) {
        this.launcher = launcher;
        this.folder = folder.toAbsolutePath().normalize();
    }

    void cpu(List<String> scenes) throws IOException, InterruptedException {
        Table table = new Table(
                "CPU to host a game for one viewer, ms a frame",
                "Scene",
                "Frames sent",
                "The JVM",
                "The game",
                "All",
                "The peer",
                "Peer ÷ all");
        List<Object[]> added = new ArrayList<>();
        for (String scene : scenes) {
            ReplayProgram game = new ReplayProgram(Scenes.load(scene), folder);
            AtomicInteger sent = new AtomicInteger();
            Cpu ours;
            try (ProcessFamily run = run(game, WARM_UP, FRAMES);
                    BlindViewers _ = watch(run, _ -> sent.incrementAndGet())) {
                run.await("go");
                Cpu start = Cpu.of(run);
                sent.set(0);
                run.await("done");
                ours = Cpu.of(run).eachSince(start, sent.get()); // a frame that the relay skips has not been hosted
                run.finish();
            }
            double withDll = callMillis(game);
            double idleCpu = onPlainWine(game, game.command(Mode.IDLE, FPS, game.frames, FRAMES), "cat") / FRAMES;
            double withoutDll = callMillis(game);
            String x264 = VideoPeer.X264.command(game.width, game.height);
            double peer =
                    onPlainWine(game, game.command(Mode.PIXELS, 0, PEER_WARM_UP, PEER_FRAMES), x264) / PEER_FRAMES;
            table.row(
                    Scenes.label(scene),
                    Math.min(100, Math.round(100.0 * sent.get() / FRAMES)) + "%",
                    ours.jvm,
                    ours.game,
                    ours.all,
                    peer,
                    peer / ours.all);
            double gameCpu = ours.game * sent.get() / FRAMES;
            double scale = TARGET_DRAWS / game.draws;
            added.add(new Object[] {
                Scenes.label(scene),
                Math.round(game.draws),
                withDll,
                withoutDll,
                (withDll - withoutDll) * scale,
                (gameCpu - idleCpu) * scale
            });
        }
        Table thread = new Table(
                "The game's thread, ms a frame",
                "Scene",
                "Draws",
                "With the DLL",
                "Without",
                "Added for 500 draws",
                "The same in CPU time");
        added.forEach(thread::row);
    }

    private ProcessFamily run(ReplayProgram game, int warmUp, int frames) throws IOException {
        Stream<String> verb = Stream.of(launcher.toString(), "run", "--json", "--fps", "1000");
        return new ProcessFamily(
                Stream.concat(verb, game.command(Mode.PRESENT, FPS, warmUp, frames).stream())
                        .toList(),
                Map.of());
    }

    private static BlindViewers watch(ProcessFamily run, IntConsumer arrivals)
            throws IOException, InterruptedException {
        try {
            return new BlindViewers(
                    URI.create(JsonParser.object().from(run.await("{")).getString("viewUrl")), 1, arrivals);
        } catch (JsonParserException e) {
            throw new IOException(e);
        }
    }

    private static double callMillis(ReplayProgram game) throws IOException {
        return percentile(50, game.moments().stream().mapToDouble(frame -> (frame.end() - frame.start()) / NANOS_A_MS));
    }

    private static double percentile(int percent, DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length * percent / 100];
    }

    /** Returns the CPU time of a run and of what reads its output. Wine's command thread would only spin, so it is off. */
    private double onPlainWine(ReplayProgram game, List<String> program, String reader)
            throws IOException, InterruptedException {
        String screen = game.width + "x" + game.height + "x24";
        try (ProcessFamily display = new ProcessFamily(
                List.of("bash", "-c", "exec Xvfb -displayfd 1 -nolisten tcp -screen 0 " + screen + " 2>/dev/null"),
                Map.of())) {
            Map<String, String> environment = Map.of(
                    "DISPLAY", ":" + display.await(""), "LIBGL_ALWAYS_SOFTWARE", "1", "WINE_D3D_CONFIG", "csmt=0");
            List<String> command = new ArrayList<>(List.of(
                    "bash", "-c", "\"${WINE:-wine}\" \"${@:3}\" | " + reader, "bash", "-", folder + "/peer.mkv"));
            command.addAll(program);
            try (ProcessFamily run = new ProcessFamily(command, environment)) {
                run.await("go");
                double start = run.cpuMillis(ProcessFamily.ALL);
                run.await("done");
                double spent = run.cpuMillis(ProcessFamily.ALL) - start;
                run.finish();
                return spent;
            }
        }
    }

    /** The server runs in this JVM, as it does in {@code run}, so that the encoding of each frame can be timed. */
    void latency(List<String> scenes) throws IOException, InterruptedException {
        Table table = new Table(
                "From Present to a viewer on loopback, less encoding, ms",
                "Scene",
                "Median",
                "95th percentile",
                "Encoding, median");
        for (String scene : scenes) {
            ReplayProgram program = new ReplayProgram(Scenes.load(scene), folder);
            Map<Integer, Long> encoding = new ConcurrentHashMap<>();
            Map<Integer, Long> arrivals = new ConcurrentHashMap<>();
            List<String> command = program.command(Mode.PRESENT, FPS, WARM_UP, FRAMES);
            Launch launch = new Launch(command, null, program.width, program.height, false, System.err::println);
            try (Game game = new Game(launch);
                    StreamServer server =
                            StreamServer.start(ServerOptions.defaults().webRtc(false), timed(encoding));
                    BlindViewers _ =
                            new BlindViewers(server.viewUrl(), 1, frame -> arrivals.put(frame, epochNanos()))) {
                game.play(0, frame -> {
                    server.offer(frame);
                    return true;
                });
            }
            List<Moments> moments = program.moments();
            double[] delays = IntStream.rangeClosed(WARM_UP + 1, WARM_UP + FRAMES)
                    .filter(arrivals::containsKey)
                    .mapToLong(frame -> arrivals.getOrDefault(frame, 0L)
                            - moments.get(frame - WARM_UP - 1).present()
                            - encoding.getOrDefault(frame, 0L))
                    .mapToDouble(nanos -> nanos / NANOS_A_MS)
                    .toArray();
            table.row(
                    Scenes.label(scene),
                    percentile(50, DoubleStream.of(delays)),
                    percentile(95, DoubleStream.of(delays)),
                    percentile(50, encoding.values().stream().mapToDouble(nanos -> nanos / NANOS_A_MS)));
        }
    }

    private static long epochNanos() {
        return Duration.between(Instant.EPOCH, Instant.now()).toNanos();
    }

    /** Returns the preferred codec, whose encoders note how long each frame takes them. */
    private static Codec timed(Map<Integer, Long> nanos) {
        return timed(Codec.class, Codec.preferred(), nanos);
    }

    private static <T> T timed(Class<T> type, T real, Map<Integer, Long> nanos) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    long start = System.nanoTime();
                    Object result = method.invoke(real, arguments);
                    if (arguments != null && arguments[0] instanceof Frame frame) {
                        nanos.put(frame.number(), System.nanoTime() - start);
                    }
                    return result instanceof Encoder encoder ? timed(Encoder.class, encoder, nanos) : result;
                }));
    }

    void memory(String scene, int minutes) throws IOException, InterruptedException {
        Table table = new Table(
                "Resident memory while hosting " + Scenes.label(scene) + ", MiB",
                "Minute",
                "The JVM",
                "The game",
                "Frames sent");
        ReplayProgram game = new ReplayProgram(Scenes.load(scene), folder);
        AtomicInteger sent = new AtomicInteger();
        try (ProcessFamily run = run(game, 1, FPS * (60 * minutes + 10));
                BlindViewers _ = watch(run, _ -> sent.incrementAndGet())) {
            run.await("go");
            for (int minute = 1; minute <= minutes; minute++) {
                Thread.sleep(Duration.ofMinutes(1));
                table.row(
                        minute,
                        run.residentMebibytes(ProcessFamily.JVM),
                        run.residentMebibytes(ProcessFamily.GAME),
                        (long) sent.get());
            }
        }
    }
}
