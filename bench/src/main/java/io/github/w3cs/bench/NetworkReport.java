package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import io.github.w3cs.server.net.Identity;
import io.github.w3cs.stream.sim.Conditions;
import io.github.w3cs.stream.sim.Simulation;
import io.github.w3cs.stream.sim.Transport;
import io.github.w3cs.stream.support.Distribution;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real server and the real page, in Chromium, on the two sides of a {@link ShapedLink}. */
final class NetworkReport {
    /** What carries the picture: the three transports of commands, and WebRTC's video. */
    enum Carrier {
        WEBTRANSPORT,
        WEBSOCKET,
        WEBRTC,
        VIDEO
    }

    private static final int FRAMES_PER_SECOND = 40;
    private static final int FRAME_BYTES = 15_000;
    private static final int PORT = 8443;
    private static final int SAMPLE_MILLIS = 5;
    private static final int COLD_STARTS = Effort.isShort() ? 1 : 3;
    private static final Duration WARM_UP = Duration.ofSeconds(4);
    private static final Duration SETTLING = Duration.ofSeconds(Effort.isShort() ? 2 : 4);
    private static final Duration MEASURING = Duration.ofSeconds(Effort.isShort() ? 8 : 20);

    private final Path root = Path.of(System.getProperty("w3cs.root"));
    private final ShapedLink link = new ShapedLink();
    private final Map<Integer, Long> offeredAt = new ConcurrentHashMap<>();
    private final Path work;
    private final Path pem;
    private final String keyHash;

    private NetworkReport(Path work) throws IOException, InterruptedException, GeneralSecurityException {
        this.work = work;
        Identity identity = Identity.selfSigned(List.of(InetAddress.getByName(ShapedLink.NEAR)), Duration.ofDays(2));
        pem = Files.writeString(
                work.resolve("server.pem"),
                pem("CERTIFICATE", identity.chain().getFirst().getEncoded())
                        + pem("PRIVATE KEY", identity.key().getEncoded()));
        byte[] key = identity.chain().getFirst().getPublicKey().getEncoded();
        keyHash = Base64.getEncoder()
                .encodeToString(MessageDigest.getInstance("SHA-256").digest(key));
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
    }

    /** Runs {@link #main} in a network namespace of its own. The cold start is of the first scene, if there is one. */
    static void measure(List<Carrier> carriers, List<Impairment> links, List<String> scenes)
            throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "command -v chromium && unshare --map-root-user --net test -w /dev/net/tun")
                        .start()
                        .waitFor()
                != 0) {
            System.err.println("The network is left out: it needs chromium, user namespaces and /dev/net/tun.");
            return;
        }
        List<String> command = new ArrayList<>(List.of("unshare", "--map-root-user", "--net"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(Effort.isShort() ? List.of(Effort.SHORT_OPTION) : List.of());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), NetworkReport.class.getName()));
        command.addAll(List.of(names(carriers), names(links)));
        command.addAll(scenes.stream().limit(1).toList());
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("the network benchmark failed");
        }
    }

    private static String names(List<? extends Enum<?>> values) {
        return values.stream().map(Enum::name).collect(Collectors.joining(","));
    }

    public static void main(String[] args) throws IOException, InterruptedException, GeneralSecurityException {
        List<Carrier> carriers = Stream.of(args[0].split(","))
                .filter(name -> !name.isEmpty())
                .map(Carrier::valueOf)
                .toList();
        List<Impairment> links = Stream.of(args[1].split(","))
                .filter(name -> !name.isEmpty())
                .map(Impairment::valueOf)
                .toList();
        System.setProperty("io.netty.machineId", "02:00:00:00:00:01"); // or it warns that no card has an address
        Path work = Files.createTempDirectory("w3cs-network");
        NetworkReport report = new NetworkReport(work);
        try (report.link) {
            if (!links.isEmpty()) {
                report.steady(carriers, links);
            }
            if (args.length > 2) {
                report.coldStarts(carriers, args[2]);
            }
        } finally {
            try (Stream<Path> files = Files.walk(work)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private void steady(List<Carrier> carriers, List<Impairment> links) throws IOException, InterruptedException {
        Sparks sparks = Sparks.costing(FRAME_BYTES);
        Table table = new Table(
                String.format(
                        Locale.ROOT,
                        "Chromium at a 100 ms round trip, with %.1f Mbit/s of commands at 40 FPS",
                        sparks.bytesAFrame() * Byte.SIZE * FRAMES_PER_SECOND / 1e6),
                "Carrier, link",
                "Frames drawn a second",
                "Age, median, ms",
                "Age, 95th percentile, ms",
                "Mbit/s on the link",
                "Simulated frames a second");
        for (Carrier carrier : carriers) {
            link.impairment = Impairment.CLEAN;
            List<List<Object>> rows = new ArrayList<>();
            try (Visit visit = new Visit(carrier, sparks::frame, "")) {
                visit.onlooker.await(carrier == Carrier.VIDEO ? "video" : "drawn");
                Thread.sleep(WARM_UP.multipliedBy(carrier == Carrier.VIDEO ? 2 : 1)); // its rate rises slowly
                for (Impairment impairment : links) {
                    rows.add(row(carrier, impairment, visit.onlooker));
                }
            }
            for (int i = 0; i < links.size(); i++) {
                rows.get(i).add(simulated(carrier, links.get(i), sparks));
                table.row(rows.get(i).toArray());
            }
        }
    }

    private List<Object> row(Carrier carrier, Impairment impairment, Onlooker onlooker)
            throws IOException, InterruptedException {
        link.impairment = impairment;
        Process download = impairment == Impairment.SHARED ? link.download() : null;
        Thread.sleep(SETTLING);
        long start = System.currentTimeMillis();
        long streamed = -link.streamed.get();
        long downloaded = -link.downloaded.get();
        Thread.sleep(MEASURING);
        long end = System.currentTimeMillis();
        streamed += link.streamed.get();
        downloaded += link.downloaded.get();
        if (download != null) {
            download.destroy();
        }
        Thread.sleep(Duration.ofMillis(300)); // for the page's last report
        String kind = carrier == Carrier.VIDEO ? "video" : "drawn";
        List<Onlooker.Sight> shown = onlooker.sights.stream()
                .filter(sight -> sight.what().equals(kind))
                .toList();
        long drawn = shown.stream()
                .filter(sight -> sight.millis() >= start && sight.millis() < end)
                .map(Onlooker.Sight::frameNumber)
                .distinct()
                .count();
        Distribution ages = ages(shown, start, end);
        String name = carrier.name().toLowerCase(Locale.ROOT);
        boolean left = onlooker.sights.stream().anyMatch(sight -> sight.what().equals("moved"));
        double megabitsAByte = Byte.SIZE / 1e3 / (end - start);
        String beside = download == null
                ? ""
                : String.format(Locale.ROOT, ", which got %.1f Mbit/s", downloaded * megabitsAByte);
        return new ArrayList<>(List.of(
                name + (left ? " (which the page has left)" : "") + ": " + impairment.label + beside,
                drawn * 1e3 / (end - start),
                ages.percentile(50),
                ages.percentile(95),
                streamed * megabitsAByte));
    }

    /** Returns how long ago the picture on show was made, at even moments. So a pause counts for as long as it lasts. */
    private Distribution ages(List<Onlooker.Sight> shown, long start, long end) {
        Distribution ages = new Distribution();
        long made = 0;
        int next = 0;
        for (long moment = start; moment < end; moment += SAMPLE_MILLIS) {
            for (; next < shown.size() && shown.get(next).millis() <= moment; next++) {
                made = offeredAt.getOrDefault(shown.get(next).frameNumber(), made);
            }
            ages.add(moment - made);
        }
        return ages;
    }

    private static Object simulated(Carrier carrier, Impairment link, Sparks sparks) throws IOException {
        if (carrier == Carrier.VIDEO
                || !List.of(Impairment.CLEAN, Impairment.LOSS1, Impairment.LOSS5, Impairment.CAP)
                        .contains(link)) {
            return "";
        }
        double megabits = link.megabits > 0 ? link.megabits : Double.POSITIVE_INFINITY;
        Conditions conditions = new Conditions(
                ShapedLink.ROUND_TRIP_MILLIS, 0, link.loss, megabits, 1, Transport.valueOf(carrier.name()));
        try (var simulation =
                new Simulation(Codec.preferred(), EncoderOptions.defaults(), null, conditions, FRAMES_PER_SECOND)) {
            long unmeasured = WARM_UP.plus(SETTLING).toSeconds() * FRAMES_PER_SECOND;
            long shown = 0;
            for (int number = 1; number <= unmeasured + MEASURING.toSeconds() * FRAMES_PER_SECOND; number++) {
                int more = simulation.play(sparks.frame(number)).size();
                shown += number > unmeasured ? more : 0;
            }
            return (double) shown / MEASURING.toSeconds();
        }
    }

    private void coldStarts(List<Carrier> carriers, String scene) throws IOException, InterruptedException {
        List<Frame> frames = Scenes.load(scene);
        Table table = new Table(
                "A first visit to " + Scenes.label(scene) + " at 1% loss, in ms up to its first frame",
                "Carrier",
                "From opening the address",
                "From the viewer's HELLO",
                "MB on the link");
        link.impairment = Impairment.LOSS1;
        for (Carrier carrier :
                carriers.stream().filter(carrier -> carrier != Carrier.VIDEO).toList()) {
            for (int run = 0; run < COLD_STARTS; run++) {
                long before = link.streamed.get();
                try (Visit visit = new Visit(
                        carrier, number -> frames.get(number % frames.size()).withNumber(number), "&cold")) {
                    long drawn = visit.onlooker.await("drawn").millis();
                    table.row(
                            carrier.name().toLowerCase(Locale.ROOT),
                            drawn - visit.onlooker.await("opened").millis(),
                            drawn - visit.onlooker.await("hello").millis(),
                            (link.streamed.get() - before) / 1e6);
                }
            }
        }
    }

    /** A new server that plays frames, and a new browser that watches. */
    private final class Visit implements AutoCloseable {
        final Onlooker onlooker;

        private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
        private final StreamServer server;
        private int number;

        @SuppressWarnings("FutureReturnValueIgnored") // it ends with the clock
        Visit(Carrier carrier, IntFunction<Frame> frames, String more) throws IOException {
            ServerOptions options = ServerOptions.defaults()
                    .address(ShapedLink.NEAR, PORT)
                    .tls(pem, pem)
                    .embedIn(List.of("https://" + ShapedLink.NEAR + ":" + PORT))
                    .video(carrier == Carrier.VIDEO ? Renderers.provider("software") : null);
            server = StreamServer.start(options, Codec.preferred());
            offeredAt.clear();
            Runnable offer = () -> {
                Frame frame = frames.apply(++number);
                offeredAt.put(number, System.currentTimeMillis());
                server.offer(frame);
            };
            clock.scheduleAtFixedRate(offer, 0, 1000 / FRAMES_PER_SECOND, TimeUnit.MILLISECONDS);
            String transport = carrier.name().toLowerCase(Locale.ROOT);
            URI page = server.viewUrl().resolve("watch.html?executor=webgl2&embed&transport=" + transport + more);
            onlooker = new Onlooker(link, root, Files.createTempDirectory(work, "profile"), keyHash, page);
        }

        @Override
        public void close() throws IOException {
            onlooker.close();
            clock.close();
            server.close();
        }
    }
}
