package io.github.w3cs.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnixProcessTest {
    @Test
    void everySpellingOfAPrefixIsTheSamePrefix(@TempDir Path home) throws IOException {
        Path prefix = Files.createDirectory(home.resolve(".wine"));
        Path link = Files.createSymbolicLink(home.resolve("link"), prefix);

        assertThat(Stream.of("HOME=" + home, "WINEPREFIX=" + prefix + "/", "WINEPREFIX=" + link)
                        .map(variable ->
                                new UnixProcess(ProcessHandle.current(), "game.exe", List.of(variable)).prefix()))
                .containsOnly(prefix.toRealPath());
    }
}
