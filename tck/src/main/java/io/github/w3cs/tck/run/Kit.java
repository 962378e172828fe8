package io.github.w3cs.tck.run;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.tck.harness.Setup;
import io.github.w3cs.tck.testee.CommandTestee;
import io.github.w3cs.tck.testee.JavaTestee;
import io.github.w3cs.tck.testee.Testee;
import io.github.w3cs.tck.testee.TesteeLost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.platform.engine.TestExecutionResult;

/** Runs the properties and the golden vectors, and tells of each result as it comes. */
public final class Kit {
    /** A try makes many requests, each with its own timeout, so this bounds only a program that dawdles at all. */
    private static final int REQUEST_TIMEOUTS_A_TRY = 60;

    private Kit() {}

    /** {@return the names of all tests: the golden vectors, and then the properties} */
    public static List<String> tests() {
        return Catalog.names();
    }

    /** {@return the features that tests may need of a testee} */
    public static List<String> features() {
        return Catalog.features();
    }

    /** {@return the results of a codec in this JVM} */
    public static Report run(Codec codec, RunOptions options, Consumer<Result> progress) {
        return run(new JavaTestee(codec), options.timeout(), options, progress);
    }

    /** {@return the results of a program that speaks the testee protocol; just one failure if it does not greet} */
    public static Report run(List<String> command, RunOptions options, Consumer<Result> progress) {
        try (Testee testee = new CommandTestee(command, options.timeout())) {
            return run(testee, options.timeout().multipliedBy(REQUEST_TIMEOUTS_A_TRY), options, progress);
        } catch (TesteeLost silent) {
            Result result = new Result("greeting", Verdict.FAILED, String.valueOf(silent.getMessage()), Duration.ZERO);
            progress.accept(result);
            return new Report(command.getLast(), options.seed(), options.selection(), List.of(result));
        }
    }

    private static Report run(Testee testee, Duration tryTimeout, RunOptions options, Consumer<Result> progress) {
        Setup setup = new Setup(
                testee,
                new JavaTestee(options.peer()),
                options.seed(),
                options.tries(),
                options.shrink(),
                tryTimeout,
                options.failures());
        List<Result> results = new ArrayList<>(options.knownFailures().strangers(tests()));
        results.forEach(progress);
        for (String name : tests()) {
            if (options.selection().includes(name)) {
                results.add(options.knownFailures().judge(timed(name, () -> Catalog.run(name, setup))));
                progress.accept(results.getLast());
            }
        }
        return new Report(testee.name(), options.seed(), options.selection(), results);
    }

    private static Result timed(String name, Supplier<TestExecutionResult> test) {
        long start = System.nanoTime();
        TestExecutionResult result = test.get();
        Verdict verdict = switch (result.getStatus()) {
            case SUCCESSFUL -> Verdict.PASSED;
            case ABORTED -> Verdict.SKIPPED;
            case FAILED -> Verdict.FAILED;
        };
        String message = result.getThrowable()
                .map(cause -> String.valueOf(cause.getMessage()))
                .orElse("");
        return new Result(name, verdict, message, Duration.ofNanos(System.nanoTime() - start));
    }
}
