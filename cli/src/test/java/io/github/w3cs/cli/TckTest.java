package io.github.w3cs.cli;

import static io.github.w3cs.cli.Run.w3cs;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TckTest {
    @TempDir
    Path folder;

    @Test
    void soundCodecExitsWithZeroAndWritesThreeReports() throws Exception {
        Run run = w3cs("tck", "--codec", "fast", "--only", "2.6", "-o", folder, "--json");

        assertThat(run.status()).isZero();
        assertThat(run.json().getObject("counts").getInt("passed")).isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("junit.xml", "report.json", "report.html");
    }

    @Test
    void testeeThatCrashesExitsWithOne() {
        Run run = w3cs("tck", "--command", "echo broken >&2; exit 3", "-o", folder);

        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("FAILED greeting", "exited with status 3", "broken");
    }

    @Test
    void staleKnownFailureExitsWithOne() throws IOException {
        Path known = Files.writeString(folder.resolve("known.txt"), "2.1-wrong-magic-is-refused\n");
        Run run = w3cs("tck", "--codec", "reference", "--only", "2.1", "--known-failures", known, "-o", folder);

        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("STALE 2.1-wrong-magic-is-refused\n", "\n2. Envelopes ");
    }

    @Test
    void mistypedFilterOrCodecIsAUsageError() {
        assertThat(w3cs("tck", "--codec", "fast", "--only", "2,tpyo", "-o", folder)
                        .status())
                .isEqualTo(2);
        assertThat(w3cs("tck", "--codec", "slow", "-o", folder).status()).isEqualTo(2);
        assertThat(w3cs("tck").status()).isEqualTo(2);
    }
}
