package io.github.w3cs.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.proxy.build.WindowsCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A display and a Wine prefix of their own, with {@code game.c} built for both versions and the DLLs beside it. */
final class WineBox implements AutoCloseable {
    private static final Path MODULE = Path.of(System.getProperty("w3cs.root"), "proxy");
    private static final Architecture NATIVE =
            System.getProperty("os.arch").equals("aarch64") ? Architecture.ARM64 : Architecture.X86_64;

    private final Path folder = MODULE.resolve("target/wine");
    private final Process display;
    private final Map<String, String> environment;

    WineBox() throws IOException, InterruptedException {
        boolean installed = WindowsCompiler.missingPackages().isEmpty()
                && Stream.of("wine", "Xvfb").allMatch(name -> Files.exists(Path.of("/usr/bin", name)));
        assumeTrue(installed || "true".equals(System.getenv("CI")), "Wine, Xvfb or the C compiler is not installed");
        build(8, "d3d8 Direct3DCreate8@4");
        build(9, "d3d9 Direct3DCreate9@4 Direct3DCreate9Ex@8");
        display = new ProcessBuilder(
                        "Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        environment = Map.of(
                "DISPLAY",
                ":" + display.inputReader().readLine(),
                "WINEPREFIX",
                folder.resolve("prefix").toString(),
                "WINEDEBUG",
                "-all",
                // Without the first of these, Wine would download things and add menu entries.
                "WINEDLLOVERRIDES",
                "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;d3d8,d3d9=n,b");
    }

    /** Runs a scene of the game, and returns the status that it reports. */
    int play(int version, String scene, Map<String, String> variables) throws IOException, InterruptedException {
        var command = new ProcessBuilder("wine", "game" + version + ".exe");
        command.environment().putAll(variables);
        command.environment().put("SCENE", scene);
        Path status = folder.resolve("status");
        Files.deleteIfExists(status);
        run(command);
        assertThat(status).as("the status of a game that has not crashed").exists();
        return Blob.adopt(Files.readAllBytes(status)).intAt(0);
    }

    @Override
    public void close() throws IOException {
        try {
            run(new ProcessBuilder("wineserver", "-k"));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            display.destroy();
        }
    }

    private void run(ProcessBuilder command) throws IOException, InterruptedException {
        command.environment().putAll(environment);
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("the game has ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
    }

    private void build(int version, String direct3d) throws IOException {
        new WindowsCompiler(NATIVE, folder)
                .compile(
                        List.of(
                                direct3d,
                                "kernel32 CreateThread@24 ExitProcess@4 GetCurrentProcess@0 GetEnvironmentVariableA@12",
                                "kernel32 CreateFileA@28 lstrcmpA@8 WriteFile@20 TerminateProcess@8 WaitForSingleObject@8",
                                "msvcrt memcpy memset",
                                "user32 CreateWindowExA@48 MoveWindow@24"),
                        List.of(
                                "-DD3D=" + version,
                                MODULE.resolve("src/test/c/game.c").toString(),
                                "-o" + folder.resolve("game" + version + ".exe")));
        String dll = "d3d" + version + ".dll";
        Files.write(folder.resolve(dll), NATIVE.dll(dll).orElseThrow());
    }
}
