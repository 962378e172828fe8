package io.github.w3cs.host;

import io.github.w3cs.proxy.Architecture;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's Wine and its prefix. */
final class Wine {
    private static final String OVERRIDES = "WINEDLLOVERRIDES";
    private static final Path PREFIX = variable("WINEPREFIX")
            .map(Path::of)
            .orElse(Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".wine"));

    private final Path loader;

    private Wine(Path loader) {
        this.loader = loader;
    }

    static Wine find() throws IOException {
        Optional<String> chosen = variable("WINE");
        Path loader = Tools.find(chosen.orElse("wine"))
                .orElseThrow(() -> new IOException(chosen.map(name -> "Wine was not found: WINE names " + name
                                + ", which is not a program that can be started")
                        .orElse("Wine was not found: install it (apt-get install wine), or name it in WINE")));
        return new Wine(loader);
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }

    /** Returns the file that a name means, which may be a Windows path such as {@code C:\Games\game.exe}. */
    static Path locate(String name) throws IOException {
        if (!name.matches("(?s)[A-Za-z]:[\\\\/].*")) {
            return Path.of(name);
        }
        Path file = PREFIX.resolve("dosdevices", name.substring(0, 2).toLowerCase(Locale.ROOT));
        for (String part : name.substring(3).split("[\\\\/]", -1)) {
            file = Files.isDirectory(file) ? DllLoan.ignoringCase(file, part) : file.resolve(part);
        }
        return file;
    }

    /** Makes the prefix if there is none. Left to itself, Wine would ask about Mono and Gecko where nobody looks. */
    void makePrefix(Session session, Map<String, String> display, Consumer<String> log)
            throws IOException, InterruptedException {
        if (!Files.exists(PREFIX.resolve("system.reg"))) {
            log.accept("making the Wine prefix " + PREFIX);
            ProcessBuilder boot = new ProcessBuilder(loader.toString(), "wineboot", "--init")
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD);
            boot.environment().putAll(display);
            boot.environment().put(OVERRIDES, overrides("mscoree,mshtml,winemenubuilder.exe=", ""));
            Process process = session.startWine(boot);
            process.getOutputStream().close();
            process.waitFor();
        }
    }

    /** Returns where the prefix keeps Direct3D for each kind of program. A script in WINE may use one that is hidden. */
    Map<Architecture, Path> systemFolders() throws IOException {
        Map<Architecture, Path> folders = new EnumMap<>(Architecture.class);
        for (String name : List.of("system32", "syswow64")) {
            Path folder = PREFIX.resolve("drive_c", "windows", name);
            Path kernel = folder.resolve("kernel32.dll");
            if (Files.isRegularFile(kernel) && Files.isWritable(folder)) {
                folders.put(Program.read(kernel).architecture(), folder);
            }
        }
        return folders;
    }

    /** Returns the command that starts a program with our DLLs. */
    ProcessBuilder command(Path program, List<String> arguments, boolean draws) {
        // Wine would look for a bare name in its system folder first.
        List<String> command = new ArrayList<>(
                List.of(loader.toString(), Path.of(".").resolve(program).toString()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        // After a crash, the debugger would wait for a click on its dialog.
        builder.environment().put(OVERRIDES, overrides("winedbg.exe=", "d3d9,d3d8=n,b"));
        if (!draws) {
            // Wine's thread for drawing would have nothing to do but spin. The first setting of a name counts.
            builder.environment().merge("WINE_D3D_CONFIG", "csmt=0", (theirs, ours) -> theirs + "," + ours);
        }
        return builder;
    }

    /** Of two overrides for one DLL, Wine takes the later. */
    private static String overrides(String weak, String strong) {
        return Stream.of(weak, variable(OVERRIDES).orElse(""), strong)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(";"));
    }
}
