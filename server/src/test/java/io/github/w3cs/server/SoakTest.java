package io.github.w3cs.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.server.rig.NativeMemory;
import io.github.w3cs.server.rig.PrivateNetwork;
import java.io.FileInputStream;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Serves the demo scene, with audio and video, to one viewer that stays and to a run of visitors that each come, move to
 * WebRTC and vanish. Each visitor is a process of its own, so the memory measured is the server's and one receiver's.
 */
class SoakTest {
    private static final int MEBIBYTE = 1 << 20;

    /** The heap in use, the JVM's classes and compiled code, what malloc has handed out, and the whole process. */
    private record Memory(long heap, long compiled, long allocated, long resident) {}

    @Test
    @EnabledIfSystemProperty(named = "soak.minutes", matches = "\\d+", disabledReason = "run it with -Dsoak.minutes=10")
    void memoryStaysFlat(@TempDir Path folder) throws Exception {
        int minutes = Integer.getInteger("soak.minutes");
        System.out.println(PrivateNetwork.run(
                folder, Duration.ofMinutes(minutes + 3L), SoakTest.class, Integer.toString(minutes)));
    }

    public static void main(String[] args) {
        PrivateNetwork.inside(
                args[0].startsWith("http")
                        ? () -> visit(URI.create(args[0]))
                        : () -> serve(Duration.ofMinutes(Integer.parseInt(args[0]))));
    }

    private static void visit(URI page) throws Exception {
        Client client = new Client(page);
        client.checking = false;
        client.watch().awaitFrames(10);
        client.watch(new RtcClient(client)).awaitFrames(10);
        client.say("{\"type\":\"video\",\"on\":false}");
        Thread.sleep(Duration.ofSeconds(12));
        client.awaitFrames(5);
        System.out.println("  visitor: " + client.statistics());
    }

    private static void serve(Duration length) throws Throwable {
        Iterator<Frame> scene = new DemoScene(1, Integer.MAX_VALUE, 8, 320, 180).iterator();
        ServerOptions options = ServerOptions.defaults()
                .video(Renderers.provider("software"))
                .audio(() -> new FileInputStream("/dev/urandom"));
        List<Memory> samples = new ArrayList<>();
        try (Game game = new Game(options, _ -> scene.next());
                Client resident = new Client(game.server.viewUrl())) {
            PrivateNetwork.needWebRtc(game.server.whyNoWebRtc());
            resident.checking = false;
            resident.watch();
            for (long start = System.nanoTime(); System.nanoTime() - start < length.toNanos(); ) {
                Process visitor = new ProcessBuilder(PrivateNetwork.java(
                                SoakTest.class, game.server.viewUrl().toString()))
                        .inheritIO()
                        .start();
                assertThat(visitor.waitFor()).isZero();
                resident.awaitFrames(40);
                samples.add(measure());
                System.out.println((System.nanoTime() - start) / 1_000_000_000 + " s, " + resident.shown.size()
                        + " frames: " + samples.getLast() + " MiB");
            }
        }
        int third = samples.size() / 3;
        List<Memory> middle = samples.subList(third, 2 * third);
        List<Memory> last = samples.subList(2 * third, samples.size());
        assertThat(mean(last, Memory::heap)).isLessThan(mean(middle, Memory::heap) + 8);
        // A compilation that is under way holds up to 30 MiB. A leak raises the floor.
        assertThat(floor(last)).isLessThan(floor(middle) + 3);
        assertThat(mean(last, Memory::resident)).isLessThan(mean(middle, Memory::resident) + 8);
    }

    private static Memory measure() throws Throwable {
        System.gc();
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(field -> field.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long compiled =
                ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getCommitted();
        return new Memory(
                heap / MEBIBYTE,
                compiled / MEBIBYTE,
                NativeMemory.inUse() / MEBIBYTE,
                Long.parseLong(line.replaceAll("\\D", "")) / 1024);
    }

    private static long floor(List<Memory> samples) {
        return samples.stream().mapToLong(Memory::allocated).min().orElseThrow();
    }

    private static double mean(List<Memory> samples, ToLongFunction<Memory> figure) {
        return samples.stream().mapToLong(figure).average().orElseThrow();
    }
}
