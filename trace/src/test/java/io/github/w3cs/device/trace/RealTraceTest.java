package io.github.w3cs.device.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a real program with apitrace. On Linux that can only be an OpenGL one, in the same grammar. */
class RealTraceTest {
    @TempDir
    Path folder;

    private List<String> run(String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectOutput(log.toFile());
        builder.redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY"));
        builder.environment().put("APITRACE_BACKTRACE", "egl*");
        assertThat(builder.start().waitFor(60, TimeUnit.SECONDS)).isTrue();
        return Files.readAllLines(log);
    }

    @Test
    void everyCallIsReadAsApitraceReadsItAndOpenGlIsNamed() throws Exception {
        boolean installed = Stream.of("apitrace", "eglinfo").allMatch(name -> Files.exists(Path.of("/usr/bin", name)));
        assumeTrue(installed || "true".equals(System.getenv("CI")), "apitrace and eglinfo are not installed");
        run("apitrace", "trace", "--api", "egl", "-o", "gl.trace", "eglinfo");
        List<String> expected = run("apitrace", "dump", "--verbose", "--color=never", "gl.trace").stream()
                .filter(line -> line.matches("\\d+ \\w+\\(.*"))
                .map(line -> line.substring(0, line.indexOf('(')))
                .toList();

        byte[] file = Files.readAllBytes(folder.resolve("gl.trace"));
        var parser = new CallParser(new ByteArrayInputStream(file), TraceReader.MEMORY_LIMIT);
        List<String> calls = new ArrayList<>();
        for (TracedCall call = parser.next(); call != null; call = parser.next()) {
            calls.add(call.number + " " + call.name);
        }
        assertThat(calls).hasSizeGreaterThan(100).isEqualTo(expected);
        assertThatThrownBy(new TraceReader(new ByteArrayInputStream(file), true)::next)
                .hasMessageStartingWith("this is an OpenGL trace (it calls egl");
    }
}
