package io.github.w3cs.bench;

import io.github.w3cs.device.trace.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One operation turns a whole trace into frames. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up
public class ImportBenchmark {
    @Param("demo")
    public String scene;

    private byte[] trace;

    /** Sums over an iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long frames;
        public long calls;
        public long nanos;
    }

    @Setup(Level.Trial)
    public void write() {
        trace = Scenes.trace(scene);
    }

    @Benchmark
    public void replay(Counters counters) throws IOException {
        counters.nanos -= System.nanoTime();
        try (TraceReader reader = new TraceReader(new ByteArrayInputStream(trace), false)) {
            while (reader.next() != null) {
                counters.frames++;
            }
            counters.calls += reader.calls();
        }
        counters.nanos += System.nanoTime();
    }
}
