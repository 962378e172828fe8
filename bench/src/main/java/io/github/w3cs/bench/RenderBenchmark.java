package io.github.w3cs.bench;

import com.sun.management.ThreadMXBean;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One operation draws and reads back every frame of a scene, at the source's size. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 0)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up
public class RenderBenchmark {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static final Duration QUIET_SPELL = Duration.ofSeconds(2);
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(Effort.isShort() ? 10 : 60);

    @Param("demo")
    public String scene;

    @Param("software")
    public String renderer;

    private List<Frame> frames;
    private Renderer subject;
    private Picture picture;

    /** Sums over an iteration and over all threads. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long frames;
        public long nanos;
        public long cpuNanos;
        public long allocatedBytes;
    }

    @Setup(Level.Trial)
    public void open() throws IOException {
        frames = Scenes.load(scene);
        picture = new Picture(frames.getFirst().width(), frames.getFirst().height());
        subject = Renderers.open(renderer, picture.width(), picture.height());
        warmUp();
    }

    /** Draws until HotSpot has all but stopped compiling, which takes the software renderer much longer than GL. */
    private void warmUp() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long deadline = System.nanoTime() + LONGEST_WARM_UP.toNanos();
        boolean compiling = true;
        while (compiling && System.nanoTime() < deadline) {
            long compiled = compiler.getTotalCompilationTime();
            var counters = new Counters();
            while (counters.nanos < QUIET_SPELL.toNanos()) {
                draw(counters);
            }
            compiling = compiler.getTotalCompilationTime() - compiled
                    > Duration.ofNanos(counters.nanos).toMillis() / 50;
        }
    }

    @TearDown(Level.Trial)
    public void close() {
        subject.close();
    }

    @Benchmark
    public void draw(Counters counters) {
        counters.cpuNanos -= cpuNanos();
        counters.allocatedBytes -= THREADS.getTotalThreadAllocatedBytes();
        counters.nanos -= System.nanoTime();
        for (Frame frame : frames) {
            subject.execute(frame);
            subject.read(picture);
        }
        counters.nanos += System.nanoTime();
        counters.allocatedBytes += THREADS.getTotalThreadAllocatedBytes();
        counters.cpuNanos += cpuNanos();
        counters.frames += frames.size();
    }

    private static long cpuNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
