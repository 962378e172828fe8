package io.github.w3cs.cli.support;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A named pipe, which one writer after another can open. */
public final class Fifo {
    private static final int FILE_TYPE = 0xF000; // S_IFMT
    private static final int PIPE = 0x1000; // S_IFIFO

    private Fifo() {}

    /** {@return whether a path is one} The shell's {@code <(command)} is a pipe too, but has no real path. */
    public static boolean isNamed(Path path) {
        try {
            return !Input.isStandard(path)
                    && ((int) Files.getAttribute(path.toRealPath(), "unix:mode") & FILE_TYPE) == PIPE;
        } catch (IOException | UnsupportedOperationException notOne) {
            return false;
        }
    }

    /** {@return what opens a named pipe again and again, and any other input once, after which it returns null} */
    public static Callable<@Nullable InputStream> eachWriter(Terminal terminal, Path path) {
        AtomicBoolean opened = new AtomicBoolean();
        return () -> !opened.getAndSet(true) || isNamed(path) ? Input.open(terminal, path) : null;
    }
}
