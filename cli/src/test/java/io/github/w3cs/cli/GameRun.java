package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.proxy.Architecture;
import io.github.w3cs.proxy.build.WindowsCompiler;
import io.github.w3cs.server.rig.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command in a JVM of its own, since a game takes its standard streams. All tests share one Wine prefix. */
final class GameRun implements AutoCloseable {
    static final Path ROOT =
            Path.of(System.getProperty("w3cs.root")).toAbsolutePath().normalize();
    static final Path WORK = ROOT.resolve("cli/target/games");
    static final Path PREFIX = WORK.resolve("prefix");
    static final Architecture NATIVE =
            System.getProperty("os.arch").equals("aarch64") ? Architecture.ARM64 : Architecture.X86_64;

    private static final List<String> IMPORTS = List.of(
            "kernel32 CreateFileA CreateProcessA ExitProcess GetEnvironmentVariableA GetProcAddress GetStdHandle",
            "kernel32 LoadLibraryA ReadFile Sleep WriteFile lstrcmpA lstrlenA",
            "user32 AdjustWindowRect CreateWindowExW DefWindowProcW DispatchMessageW GetDC LoadCursorA PeekMessageW",
            "user32 RegisterClassW SetWindowLongW SetWindowPos TranslateMessage",
            "gdi32 ChoosePixelFormat SetPixelFormat",
            "msvcrt __getmainargs memcpy memset",
            "winmm waveOutClose waveOutReset waveOutOpen waveOutPrepareHeader waveOutWrite");
    private static Path puppet;

    final Process process;

    private final String mark = UUID.randomUUID().toString();
    private final Path errors;

    GameRun(Path folder, Object... arguments) throws IOException {
        this(folder, _ -> {}, arguments);
    }

    GameRun(Path folder, Consumer<Map<String, String>> environment, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        errors = Files.createTempFile(Files.createDirectories(WORK), "errors", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WINE", "WINEDLLOVERRIDES"));
        builder.environment().putAll(Map.of("WINEPREFIX", PREFIX.toString(), "WINEDEBUG", "-all", "TEST_RUN", mark));
        environment.accept(builder.environment());
        process = builder.start();
    }

    static void needsWine() throws InterruptedException {
        Needs.command(
                "needs Wine, Xvfb and PulseAudio",
                "sh",
                "-c",
                "command -v wine && command -v Xvfb && command -v pulseaudio");
        Needs.that(WindowsCompiler.missingPackages().isEmpty(), "needs " + WindowsCompiler.missingPackages());
    }

    /** Puts the program of {@code puppet.c} in a folder, and returns its name. */
    static synchronized String puppetIn(Path folder) throws IOException {
        if (puppet == null) {
            Path program = Files.createDirectories(WORK).resolve("puppet.exe");
            Path source = ROOT.resolve("cli/src/test/resources/io/github/w3cs/cli/puppet.c");
            new WindowsCompiler(NATIVE, WORK.resolve("lib"))
                    .compile(IMPORTS, List.of(source.toString(), "-o", program.toString()));
            puppet = program;
        }
        return Files.copy(puppet, Files.createDirectories(folder).resolve("puppet.exe"))
                .getFileName()
                .toString();
    }

    String nextLine() throws IOException {
        String line = process.inputReader().readLine();
        assertThat(line).as(errors()).isNotNull();
        return line;
    }

    /** Returns the address that {@code run --json} prints. */
    String controlUrl() throws IOException, JsonParserException {
        return JsonParser.object().from(nextLine()).getString("controlUrl");
    }

    String errors() throws IOException {
        return new String(Files.readAllBytes(errors), UTF_8).replaceAll("(?m)^WARNING: Using incubator.*\n", "");
    }

    void assertEnds(int status) throws IOException, InterruptedException {
        assertThat(process.waitFor()).as(errors()).isEqualTo(status);
    }

    /** Returns what this run has started and is still there, with each one's command line. */
    Map<ProcessHandle, String> processes() {
        return ProcessHandle.allProcesses()
                .filter(handle -> proc(handle, "environ").contains(mark))
                .collect(Collectors.toMap(handle -> handle, handle -> proc(handle, "cmdline")));
    }

    private static String proc(ProcessHandle handle, String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + handle.pid(), file)), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }

    /** Checks that no process is left, and that the prefix has its own Direct3D back. */
    void assertLeavesNothing() throws IOException, InterruptedException {
        Needs.await("every process to end", () -> processes().isEmpty());
        Path system = PREFIX.resolve("drive_c/windows/system32");
        assertThat(system.resolve(".w3cs")).doesNotExist();
        assertThat(Files.readAllBytes(system.resolve("d3d9.dll")))
                .isNotEqualTo(NATIVE.dll("d3d9.dll").orElseThrow());
    }

    @Override
    public void close() throws IOException {
        process.toHandle().destroy();
        process.onExit().join();
        Files.delete(errors);
    }
}
