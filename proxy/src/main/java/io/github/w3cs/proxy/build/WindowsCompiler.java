package io.github.w3cs.proxy.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.proxy.Architecture;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Compiles C for Windows with Clang and mingw-w64's headers. It links no run-time library, so that one compiler serves
 * every processor, and a program needs nothing that Windows lacks.
 */
public final class WindowsCompiler {
    private static final Path HEADERS =
            Path.of(Objects.requireNonNullElse(System.getenv("MINGW_INCLUDE"), "/usr/share/mingw-w64/include"));
    private static final List<String> FLAGS = List.of(("-std=gnu11 -O2 -fno-strict-aliasing -mno-stack-arg-probe"
                    + " -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Werror"
                    + " -nostdlibinc -nostdlib -fuse-ld=lld -s -Wl,--kill-at,--no-insert-timestamp")
            .split(" ", -1));

    private final Architecture architecture;
    private final Path folder;

    /** Compiles for a processor, and keeps its import libraries in a folder. */
    public WindowsCompiler(Architecture architecture, Path folder) {
        this.architecture = architecture;
        this.folder = folder;
    }

    /** {@return the Debian packages that are needed and not installed} */
    public static List<String> missingPackages() {
        List<String> missing = new ArrayList<>();
        Map.of("clang", "clang", "ld.lld", "lld", "llvm-dlltool", "llvm").forEach((program, name) -> {
            if (Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                    .noneMatch(directory -> new File(directory, program).canExecute())) {
                missing.add(name);
            }
        });
        if (!Files.exists(HEADERS.resolve("d3d9.h"))) {
            missing.add("mingw-w64-common");
        }
        return missing.stream().sorted().toList();
    }

    /**
     * Builds a program or a DLL.
     *
     * @param imports lines of a library's name and its functions, as in {@code kernel32 Sleep@4}
     * @param arguments the sources, the output, and any other arguments for Clang
     * @throws IOException with the compiler's words, if it fails or warns
     */
    public void compile(List<String> imports, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("clang", "-isystem", HEADERS.toString()));
        command.addAll(
                switch (architecture) {
                    // Games keep the stack aligned to four bytes only.
                    case X86 -> List.of("--target=i686-w64-mingw32", "-msse2", "-mstackrealign");
                    case X86_64 -> List.of("--target=x86_64-w64-mingw32");
                    case ARM64 -> List.of("--target=aarch64-w64-mingw32");
                });
        command.addAll(FLAGS);
        command.addAll(arguments);
        Map<String, String> exports = new LinkedHashMap<>();
        for (String line : imports) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] parts = line.split(" ", 2);
                exports.merge(parts[0], " " + parts[1], String::concat);
            }
        }
        for (Map.Entry<String, String> library : exports.entrySet()) {
            command.add(importLibrary(library.getKey(), library.getValue()).toString());
        }
        run(command);
    }

    private Path importLibrary(String name, String functions) throws IOException {
        Path definition = Files.createDirectories(folder).resolve(name + ".def");
        Path library = folder.resolve("lib" + name + ".a");
        String names = architecture == Architecture.X86 ? functions : functions.replaceAll("@\\d+", "");
        Files.writeString(definition, "LIBRARY " + name + ".dll\nEXPORTS" + names.replace(' ', '\n') + "\n");
        String machine = switch (architecture) {
            case X86 -> "i386";
            case X86_64 -> "i386:x86-64";
            case ARM64 -> "arm64";
        };
        run(List.of("llvm-dlltool", "-k", "-m", machine, "-d", definition.toString(), "-l", library.toString()));
        return library;
    }

    private static void run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        try {
            if (process.waitFor() != 0) {
                throw new IOException(String.join(" ", command) + "\n" + output);
            }
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while " + command.getFirst() + " ran");
        }
    }
}
