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

    @Test
    void anOlderJavaIsNamedAsTheCause() throws Exception {
        Files.writeString(folder.resolve("release"), "IMPLEMENTOR=\"Debian\"\nJAVA_VERSION=\"21.0.4\"\n");
        Process launcher = start("verify small");
        assertThat(new String(launcher.getErrorStream().readAllBytes(), UTF_8))
                .startsWith("w3cs: Java 25 or newer is needed, and " + folder.resolve("bin/java") + " is older");
        assertThat(launcher.waitFor()).isOne();
    }

    @Test
    void theCLocaleBecomesUnicode() throws Exception {
        assertThat(launch("verify small")).startsWith("C.UTF-8 ");
    }

    private String launch(String line) throws IOException {
        String said = new String(start(line).getInputStream().readAllBytes(), UTF_8);
        assertThat(said).endsWith("-jar the.jar " + line + "\n");
        return said;
    }

    private Process start(String line) throws IOException {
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
        launcher.environment().putAll(Map.of("W3CS_JAR", "the.jar", "JAVA_HOME", folder.toString(), "LC_ALL", "C"));
        return launcher.start();
    }
}
