package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullDiskTest {
    private static final Path FULL = Path.of("/dev/full");

    @TempDir
    Path folder;

    /** Each verb writes the file of the second column, which is a link to a device that is always full. */
    @ParameterizedTest
    @CsvSource({
        "render IN --frames 1 -o DIR, game.frame-1.png",
        "diff IN IN -o OUT, diff.png",
        "pack IN -o OUT, game.pack",
        "encode IN -o OUT, game.wire",
        "encode IN -o OUT, game.wire.zst",
        "decode IN -o OUT, plain.w3cs",
        "trim IN --frames 2 -o OUT, part.wire",
        "profile IN --no-timing --html OUT, page.html"
    })
    void aVerbNamesTheFileAndTheCause(String line, String name) throws IOException {
        assumeTrue(Files.exists(FULL));
        Path out = Files.createSymbolicLink(folder.resolve(name), FULL);
        Map<String, Object> places =
                Map.of("IN", Samples.capture(folder.resolve("game.w3cs"), 3), "OUT", out, "DIR", folder);
        Run run = Run.w3cs(Stream.of(line.split(" "))
                .map(word -> places.getOrDefault(word, word))
                .toArray());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).isEqualTo("w3cs: cannot write " + out + ": No space left on device\n");
    }
}
