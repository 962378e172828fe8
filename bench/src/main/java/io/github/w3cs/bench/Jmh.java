package io.github.w3cs.bench;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The result of one quiet JMH run, in a JVM of its own. */
record Jmh(RunResult result) {
    static final double NANOS_PER_MILLI = 1e6;

    static Jmh run(Class<?> benchmark, String method, Map<String, String> parameters) throws IOException {
        OptionsBuilder options = new OptionsBuilder();
        options.include(benchmark.getName() + "." + method + "$")
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
        parameters.forEach(options::param);
        if (Effort.isShort()) {
            options.warmupIterations(1).measurementIterations(1).jvmArgsAppend(Effort.SHORT_OPTION);
        }
        try {
            return new Jmh(new Runner(options.build()).runSingle());
        } catch (RunnerException e) {
            throw new IOException(benchmark.getSimpleName() + "." + method + parameters + " failed", e);
        }
    }

    /** Returns the median, over the iterations, of one counter divided by another. */
    double ratio(String counter, String per) {
        return median(iteration -> value(iteration, counter) / value(iteration, per));
    }

    /** Returns the milliseconds a frame of a counter of nanoseconds. */
    double millis(String counter) {
        return ratio(counter, "frames") / NANOS_PER_MILLI;
    }

    /** Returns the median of a counter over the iterations. */
    double median(String counter) {
        return median(iteration -> value(iteration, counter));
    }

    private double median(ToDoubleFunction<IterationResult> figure) {
        double[] sorted = result.getAggregatedResult().getIterationResults().stream()
                .mapToDouble(figure)
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    private static double value(IterationResult iteration, String counter) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(counter), counter)
                .getScore();
    }
}
