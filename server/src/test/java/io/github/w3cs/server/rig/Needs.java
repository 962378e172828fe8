package io.github.w3cs.server.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** What tests wait for, and what they need of the machine. The viewer's tests share this package, so it must not use the server. */
public final class Needs {
    private Needs() {}

    /** Skips the test if something is missing, except in CI, where everything must be there. */
    public static void that(boolean present, String otherwise) {
        assumeTrue(present || "true".equals(System.getenv("CI")), otherwise);
        assertThat(present).as("%s", otherwise).isTrue();
    }

    /** Needs a command to succeed. */
    public static void command(String why, String... command) throws InterruptedException {
        boolean works;
        try {
            works = new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException missing) {
            works = false;
        }
        that(works, why);
    }

    /** Returns one of the project's scripts. */
    public static Path script(String name) {
        return Path.of(System.getProperty("w3cs.root"), "scripts", name);
    }

    public static void await(String what, BooleanSupplier condition) throws InterruptedException {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(40); !condition.getAsBoolean(); Thread.sleep(5)) {
            assertThat(System.nanoTime() - end).as("waiting for " + what).isNegative();
        }
    }
}
