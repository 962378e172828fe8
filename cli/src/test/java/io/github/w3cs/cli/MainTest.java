package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.cli.support.Progress;
import io.github.w3cs.cli.support.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @Test
    void helpListsEveryVerbAndEachExplainsItself() {
        Run overview = Run.w3cs("--help");
        assertThat(overview.status()).isZero();
        for (String verb : Verbs.NAMES) {
            assertThat(overview.out()).contains("  " + verb + " ");
            Run help = Run.w3cs(verb, "--help");
            assertThat(help.status()).isZero();
            assertThat(help.out()).startsWith("Usage: w3cs " + verb);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "frobnicate, there is no verb 'frobnicate'",
        "encode, Missing required",
        "encode in -o out --protocol 9, --protocol must be",
        "encode in -o out --ack-delay -1, --ack-delay",
        "verify in --codec slow, there is no codec 'slow'",
        "verify in --limit drawz=1, there is no limit 'drawz'",
        "verify in --limit draws=0, draws must be from 1",
        "verify - --against -, only one",
        "dump in --frames 9-3, ends before it starts",
        "dump in --frames x, is not a range",
        "serve --port 70000, a port is from",
        "serve --ice-server http:x, an ICE server is",
        "serve --video nothing, no renderer named",
        "encode  -o out, the name is empty",
        "demo -o -, name a folder",
        "profile in --fps 0, --fps"
    })
    void aWrongCommandLineIsOneLineAndStatusTwo(String line, String cause) {
        Run run = Run.w3cs((Object[]) line.split(" ", -1));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("w3cs: ").contains(cause).hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        Run run = Run.w3cs("verify", "a\u001b[2J\nb");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).isEqualTo("w3cs: a\\u001b[2J\\u000ab: no such file or folder\n");
    }

    @Test
    void progressShowsOnAScreenAfterAWhileAndIsErased() throws InterruptedException {
        var screen = new StringWriter();
        var none = OutputStream.nullOutputStream();
        var terminal = new Terminal(InputStream.nullInputStream(), none, none, () -> new PrintWriter(screen));
        try (var progress = new Progress(terminal)) {
            progress.update(() -> "early");
            Thread.sleep(750);
            progress.update(() -> "late");
        }
        assertThat(screen.toString()).contains("late").endsWith("\r\u001b[K");
    }
}
