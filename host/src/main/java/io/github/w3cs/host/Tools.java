package io.github.w3cs.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The programs of this machine. */
final class Tools {
    static final boolean ON_WINDOWS = File.separatorChar == '\\';

    private static final int LONGEST_COMPLAINT = 300;

    private Tools() {}

    /** Finds a program as a shell would. */
    static Optional<Path> find(String name) {
        Stream<String> folders = name.contains("/")
                ? Stream.of("")
                : Stream.of(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1));
        return folders.map(folder -> Path.of(folder).resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Returns a command that a signal to our process group, such as Ctrl-C, does not reach. */
    static ProcessBuilder detached(List<String> command) {
        return new ProcessBuilder(Stream.concat(find("setsid").map(Path::toString).stream(), command.stream())
                .toList());
    }

    /** Returns the end of what a program wrote before it gave up, on one line. */
    static String complaint(Path log) throws IOException {
        String words = new String(Files.readAllBytes(log), UTF_8).strip().replaceAll("\\s+", " ");
        return words.isEmpty() ? "it gave no reason" : words.substring(Math.max(0, words.length() - LONGEST_COMPLAINT));
    }
}
