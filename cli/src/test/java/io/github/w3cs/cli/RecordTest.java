package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.proxy.build.WindowsCompiler;
import io.github.w3cs.server.rig.Needs;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Records a real Windows program under Wine. */
@Timeout(300)
class RecordTest {
    @TempDir
    Path folder;

    private String puppet;
    private Path capture;

    @BeforeAll
    static void needs() throws InterruptedException {
        GameRun.needsWine();
    }

    @BeforeEach
    void install() throws IOException {
        puppet = GameRun.puppetIn(folder);
        capture = folder.resolve("game.w3cs");
    }

    @Test
    void theStreamsTheFolderTheArgumentsAndTheStatusAreTheGames() throws Exception {
        Files.writeString(folder.resolve("save.txt"), "saved\n");
        Object[] line =
                "record -o game.w3cs puppet.exe --frames -- -o stdin cat save.txt env WINEDLLOVERRIDES play 5 exit 42"
                        .split(" ", -1);
        try (GameRun run = new GameRun(folder, variables -> variables.put("WINEDLLOVERRIDES", "mscoree="), line)) {
            try (Writer keyboard = run.process.outputWriter()) {
                keyboard.write("typed\n");
            }
            run.assertEnds(42);
            assertThat(run.process.inputReader().lines())
                    .containsExactly("--frames", "--", "-o", "typed", "saved", "winedbg.exe=;mscoree=;d3d9,d3d8=n,b");
            assertThat(framesOfPuppet()).isEqualTo(5);
            assertThat(folder.toFile().list()).containsOnly(puppet, "save.txt", "game.w3cs");
            run.assertLeavesNothing();
        }
    }

    @Test
    void followsALauncherThatEndsAtOnceToItsGameInAnotherFolder() throws Exception {
        GameRun.puppetIn(folder.resolve("the game"));
        String child = "\"the game\\puppet.exe\" sleep 500 play 999999999";
        try (GameRun run = new GameRun(folder, "record", "-o", capture, "--frames", 30, puppet, "launch", child)) {
            run.assertEnds(0);
            assertThat(framesOfPuppet()).isEqualTo(30);
            run.assertLeavesNothing();
        }
    }

    @Test
    void aCrashLeavesEveryFrame() throws Exception {
        try (GameRun run = new GameRun(folder, "record", "-o", capture, puppet, "play", 7, "crash")) {
            run.assertEnds(0xC0000005 & 0xFF);
            assertThat(framesOfPuppet()).isEqualTo(7);
        }
    }

    @Test
    void aRunThatFailsLateKeepsItsFramesAndTheGameSeesNoSecret() throws Exception {
        // After the game, a DLL of another release greets the run: the magic, the token, and an unknown version.
        Path wine = Files.writeString(folder.resolve("my-wine"), """
                #!/bin/bash
                [[ -n $W3CS_PROXY ]] || exec wine "$@"
                echo "token: $W3CS_CONTROL_TOKEN."
                wine "$@"
                printf 'W3CS%s0000' "${W3CS_PROXY#*:}" >"/dev/tcp/127.0.0.1/${W3CS_PROXY%:*}"
                exec sleep 60
                """);
        assertThat(wine.toFile().setExecutable(true)).isTrue();
        Map<String, String> chosen = Map.of("WINE", wine.toString(), "W3CS_CONTROL_TOKEN", "secret");
        try (GameRun run = new GameRun(
                folder, variables -> variables.putAll(chosen), "record", "-o", capture, puppet, "play", 6)) {
            run.assertEnds(1);
            assertThat(run.nextLine()).isEqualTo("token: .");
            assertThat(run.errors()).contains("of another release");
            assertThat(framesOfPuppet()).isEqualTo(6);
        }
    }

    @Test
    void aKilledGameLeavesEveryFrame() throws Exception {
        try (GameRun run = startPausingAfter(9)) {
            run.processes().forEach((process, command) -> {
                if (command.contains(puppet) && !process.equals(run.process.toHandle())) {
                    process.destroyForcibly();
                }
            });
            run.assertEnds(128 + 9);
            assertThat(framesOfPuppet()).isEqualTo(9);
        }
    }

    @Test
    void anInterruptedRecordingKeepsItsFramesAndEndsTheGame() throws Exception {
        try (GameRun run = startPausingAfter(4)) {
            run.process.toHandle().destroy();
            run.assertEnds(128 + 15);
            assertThat(framesOfPuppet()).isEqualTo(4);
            run.assertLeavesNothing();
        }
    }

    @Test
    void aKilledJvmLeavesNoProcessAndNoDll() throws Exception {
        try (GameRun run = startPausingAfter(1)) {
            assertThat(run.processes().values()).anyMatch(command -> command.contains("Xvfb"));
            run.process.toHandle().destroyForcibly();
            run.assertLeavesNothing();
        }
    }

    @Test
    void aWineWithAHiddenPrefixGetsTheDllsBesideTheGameForTheRunOnly() throws Exception {
        Path wine = Files.writeString(folder.resolve("my-wine"), "#!/bin/sh\nls d3d9.dll; exit 3\n");
        assertThat(wine.toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve("D3D8.DLL"), "the game's own");
        Map<String, String> chosen = Map.of(
                "WINE", wine.toString(), "WINEPREFIX", folder.resolve("none").toString());
        try (GameRun run =
                new GameRun(folder, variables -> variables.putAll(chosen), "record", "-o", capture, puppet)) {
            run.assertEnds(3);
            assertThat(run.nextLine()).isEqualTo("d3d9.dll");
            assertThat(run.errors()).contains("ended without starting Direct3D 8 or 9", "was not written");
            assertThat(folder.toFile().list()).containsOnly(puppet, "my-wine", "D3D8.DLL");
            assertThat(folder.resolve("D3D8.DLL")).hasContent("the game's own");
        }
    }

    @Test
    void aGameThatKeepsUsingOpenGlIsEndedAndNamed() throws Exception {
        try (GameRun run = new GameRun(folder, "record", "-o", capture, puppet, "opengl", "sleep", 999_999)) {
            run.assertEnds(1);
            assertThat(run.errors()).contains("puppet.exe uses OpenGL, and only Direct3D 8 and 9");
            run.assertLeavesNothing();
        }
    }

    @Test
    void aGameThatImportsDirect3d11IsNamed() throws Exception {
        Path source = Files.writeString(folder.resolve("new.c"), """
                __declspec(dllimport) int D3D11CreateDevice(void);
                int mainCRTStartup(void) { return D3D11CreateDevice == (void *volatile){0}; }
                """);
        new WindowsCompiler(GameRun.NATIVE, folder.resolve("lib"))
                .compile(
                        List.of("d3d11 D3D11CreateDevice"),
                        List.of(source.toString(), "-O0", "-o", folder + "/new.exe"));
        try (GameRun run = new GameRun(folder, "record", "-o", capture, "new.exe")) {
            run.assertEnds(1);
            assertThat(run.errors()).contains("new.exe uses Direct3D 11");
        }
    }

    @Test
    void whatIsMissingIsNamed() throws Exception {
        assertFails(Map.of("PATH", folder.toString()), "Wine was not found: install it");
        assertFails(Map.of("WINE", "/no/such/wine"), "WINE names /no/such/wine");
        assertFails(Map.of("PATH", folder.toString(), "WINE", "/bin/true"), "Xvfb was not found");
    }

    @Test
    void aFileThatIsNoWindowsProgramIsNamed() throws IOException {
        byte[] program = Files.readAllBytes(folder.resolve(puppet));
        Map<Path, String> causes = Map.of(
                Files.writeString(folder.resolve("notes.exe"), "hello"),
                "is not a Windows program: it has no PE header",
                Files.write(folder.resolve("cut.exe"), Arrays.copyOf(program, 70)),
                "or cut short",
                Files.write(
                        folder.resolve("a.dll"), GameRun.NATIVE.dll("d3d9.dll").orElseThrow()),
                "is a DLL",
                Path.of("/bin/true"),
                "but a Linux one",
                folder,
                "is a folder",
                folder.resolve("absent.exe"),
                "no such file");
        causes.forEach((file, cause) -> {
            Run run = Run.w3cs("record", "-o", capture, file);
            assertThat(run.status()).isOne();
            assertThat(run.err()).contains(file.toString(), cause).hasLineCount(1);
        });
        assertThat(Run.w3cs("record", "-o", "-", puppet).err()).contains("standard output is the game's");
    }

    private void assertFails(Map<String, String> changes, String cause) throws Exception {
        try (GameRun run =
                new GameRun(folder, variables -> variables.putAll(changes), "record", "-o", capture, puppet)) {
            run.assertEnds(1);
            assertThat(run.errors()).contains(cause).hasLineCount(1);
            Needs.await("every process to end", () -> run.processes().isEmpty());
        }
    }

    private GameRun startPausingAfter(int frames) throws IOException {
        GameRun run = new GameRun(folder, "record", "-o", capture, puppet, "play", frames, "paused", "sleep", 999_999);
        assertThat(run.nextLine()).isEqualTo("paused");
        return run;
    }

    /** Returns how many frames the capture has, once it is known that they are the game's, from 1 and with no gap. */
    private int framesOfPuppet() throws IOException {
        int count = 0;
        try (FrameReader reader = FrameReader.open(capture)) {
            for (Frame frame; (frame = reader.next()) != null; ) {
                assertThat(frame.number()).isEqualTo(++count);
                assertThat(((Clear) frame.commands().getLast()).color()).isEqualTo(0xFF000000 | count);
            }
        }
        return count;
    }
}
