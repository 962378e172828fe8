package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher script, with a {@code java} that prints how it was started. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "verify small, true",
        "decode small -o large, true",
        "verify small --against large, false",
        "encode large -o out, false",
        "verify -, false",
        "verify /dev/null, false",
        "render small, false"
    })
    void onlyAJobThatIsKnownToBeShortGoesWithoutTheSecondCompiler(String line, boolean isShort) throws Exception {
        assertThat(launch(line).contains("TieredStopAtLevel")).isEqualTo(isShort);
    }

    @ParameterizedTest
    @CsvSource({
        "render small, false",
        "render small --renderer gl, true",
        "serve --video=gl, true",
        "shader check, true"
    })
    void openGlGetsTheNewestClassesOfItsLibrary(String line, boolean newest) throws Exception {
        assertThat(launch(line).contains("jdk.util.jar.version")).isNotEqualTo(newest);
    }

    @Test
    void theCLocaleBecomesUnicode() throws Exception {
        assertThat(launch("verify small")).startsWith("C.UTF-8 ");
    }

    private String launch(String line) throws IOException {
        Files.writeString(folder.resolve("small"), "W3CS");
        try (var large = new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            large.setLength(100_000_000);
        }
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        assertThat(Files.writeString(java, "#!/bin/sh\necho \"$LC_ALL $*\"\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        List<String> command = new ArrayList<>(List.of(System.getProperty("w3cs.root") + "/cli/src/dist/bin/w3cs"));
        command.addAll(List.of(line.split(" ", -1)));
        var launcher = new ProcessBuilder(command).directory(folder.toFile());
        launcher.environment().putAll(Map.of("W3CS_JAR", "the.jar", "W3CS_JDK", folder.toString(), "LC_ALL", "C"));
        String said = new String(launcher.start().getInputStream().readAllBytes(), UTF_8);
        assertThat(said).endsWith("-jar the.jar " + line + "\n");
        return said;
    }
}
