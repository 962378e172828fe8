package io.github.w3cs.cli.support;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** What a user names to be read: a file, a FIFO, or {@code -} for standard input. */
public final class Input {
    /** The description of an option or parameter that names a stream. */
    public static final String HELP =
            "A capture or wire stream, plain or .zst: a file, a FIFO, or - for standard input.";

    private Input() {}

    /** {@return whether the path stands for standard input or output} */
    public static boolean isStandard(Path path) {
        return path.toString().equals("-");
    }

    /** Refuses to read standard input twice. {@code what} names the inputs in the message. */
    public static void checkOneStandard(String what, Path... inputs) {
        if (Arrays.stream(inputs).filter(Input::isStandard).count() > 1) {
            throw Failure.usage("only one of the " + what + " can be standard input");
        }
    }

    /** {@return the name to use in messages} */
    public static String name(Path path) {
        return isStandard(path) ? "standard input" : path.toString();
    }

    /** {@return the bytes, not buffered} */
    public static InputStream open(Terminal terminal, Path path) throws IOException {
        if (isStandard(path)) {
            return terminal.in();
        } else if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        } else if (Files.isDirectory(path)) {
            throw Failure.of(path + " is a folder, not a file");
        }
        return new FileInputStream(path.toFile()); // a channel's stream seeks, which a FIFO cannot
    }
}
