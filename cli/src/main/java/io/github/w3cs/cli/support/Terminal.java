package io.github.w3cs.cli.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The standard streams. Every line is made safe first, since file names and streams may hold control characters. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final Supplier<@Nullable PrintWriter> screen;
    private @Nullable PrintWriter showingProgress;
    private boolean outCarriesData;

    /** Uses these streams, and for progress the screen, if there is one when it is first needed. */
    public Terminal(InputStream in, OutputStream out, OutputStream err, Supplier<@Nullable PrintWriter> screen) {
        this.in = in;
        this.out = new BufferedOutputStream(new NamedOutput(out, "standard output"), 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.screen = screen;
    }

    /** {@return the terminal of this process} */
    public static Terminal system() {
        return new Terminal(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out), // unlike System.out, it reports a full disk or a closed pipe
                System.err,
                Terminal::systemScreen);
    }

    @SuppressWarnings("SystemConsoleNull") // since Java 25 it is null again without a terminal
    private static @Nullable PrintWriter systemScreen() {
        Console console = System.console();
        return console != null && console.isTerminal() ? console.writer() : null;
    }

    /** {@return the text, with every character that could steer a terminal spelled as a Unicode escape} */
    public static String safe(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    safe.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
                default -> safe.append(c);
            }
        }
        return safe.toString();
    }

    /** Prints one line of a result: on standard output, or on standard error once that carries data. */
    public synchronized void print(String line) {
        clearProgress();
        if (outCarriesData) {
            err.println(safe(line));
            return;
        }
        try {
            out.write(safe(line).getBytes(UTF_8));
            out.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints one formatted line, the same in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public void printf(String format, Object... arguments) {
        print(String.format(Locale.ROOT, format, arguments));
    }

    /** Prints one line on standard error, after all that was printed before. */
    public synchronized void warn(String line) {
        clearProgress();
        try {
            out.flush();
        } catch (IOException reportedByTheNextFlush) {
            // The warning matters more, and may be about this very fault.
        }
        err.println("w3cs: " + safe(line));
    }

    /** Prints help text, on standard error if it answers a mistake. */
    public void help(String text, boolean mistake) {
        text.lines().forEach(mistake ? err::println : this::print);
    }

    /** Sends what was printed. Call it before waiting for long. */
    public synchronized void flush() throws IOException {
        clearProgress();
        out.flush();
    }

    /** {@return standard input} */
    public InputStream in() {
        return in;
    }

    /** {@return standard output, which from now on carries nothing else} */
    synchronized OutputStream claimOutput() {
        outCarriesData = true;
        return out;
    }

    synchronized void showProgress(String line) {
        showingProgress = screen.get();
        if (showingProgress != null) {
            showingProgress.append(ERASE_LINE).append(safe(line)).flush();
        }
    }

    synchronized void clearProgress() {
        if (showingProgress != null) {
            showingProgress.append(ERASE_LINE).flush();
            showingProgress = null;
        }
    }
}
