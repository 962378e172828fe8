package io.github.w3cs.cli.support;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a user names to be written. A file is written beside its place and moved there by {@link #commit}, so that a run
 * which fails leaves the old one alone. A FIFO, a device and {@code -} are written directly.
 */
public final class Output implements Closeable {
    private static final int MOST_LINKS = 40;
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
    private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    private final OutputStream stream;
    private final Path target;
    private final @Nullable Path draft;

    private Output(OutputStream stream, Path target, @Nullable Path draft) {
        this.stream = stream;
        this.target = target;
        this.draft = draft;
    }

    /** {@return the name to use in messages} */
    public static String name(Path path) {
        return Input.isStandard(path) ? "standard output" : path.toString();
    }

    /** Starts writing, unless that would replace one of the inputs. */
    public static Output open(Terminal terminal, Path path, Path... inputs) throws IOException {
        if (Input.isStandard(path)) {
            if (Files.isRegularFile(STANDARD_OUTPUT)) {
                checkNotAnInput(STANDARD_OUTPUT, name(path), inputs);
            }
            return new Output(terminal.claimOutput(), path, null);
        } else if (Files.isDirectory(path) || path.endsWith(".")) {
            throw Failure.usage(path + " is a folder; name a file to write");
        } else if (Files.exists(path) && !Files.isRegularFile(path)) {
            return new Output(new NamedOutput(new FileOutputStream(path.toFile()), name(path)), path, null);
        }
        boolean replaces = Files.exists(path);
        if (replaces) {
            checkNotAnInput(path, name(path), inputs);
            if (!Files.isWritable(path)) {
                throw new AccessDeniedException(path.toString());
            }
        }
        Path target = behindLinks(path);
        Path folder = target.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw Failure.of("cannot write " + path + ": there is no folder " + folder);
        } else if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
        Path draft = folder.resolve(
                ".w3cs-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        OutputStream stream;
        try {
            stream = new NamedOutput(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW), name(path));
        } catch (IOException e) {
            throw new Failure.Unwritable(name(path), e);
        }
        draft.toFile().deleteOnExit(); // for Ctrl-C
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (replaces && old != null) {
            Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        return new Output(stream, target, draft);
    }

    /** Writes a whole file, unless that would replace one of the inputs. */
    public static void write(Terminal terminal, Path path, byte[] content, Path... inputs) throws IOException {
        try (Output output = open(terminal, path, inputs)) {
            output.stream().write(content);
            output.commit();
        }
    }

    /** A link stays a link, even if the file that it names is yet to be made. */
    private static Path behindLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw Failure.of("cannot write " + path + ": its links go round in a circle");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void checkNotAnInput(Path path, String name, Path... inputs) throws IOException {
        for (Path input : inputs) {
            Path file = Input.isStandard(input) ? STANDARD_INPUT : input;
            if (Files.exists(file) && Files.isSameFile(file, path)) {
                throw Failure.usage(name + " is also the input; write to another file");
            }
        }
    }

    /** {@return a folder for several files, made if need be} */
    public static Path folder(Path path) throws IOException {
        if (Input.isStandard(path)) {
            throw Failure.usage("several files cannot go to standard output; name a folder");
        } else if (!Files.isDirectory(path)) {
            Files.createDirectories(path);
        }
        return path.getNameCount() > 1 && path.endsWith(".") ? path.resolveSibling("") : path;
    }

    /** {@return where the bytes go; it may be closed before {@link #commit}} */
    public OutputStream stream() {
        return stream;
    }

    /** Finishes the output and puts it in place. */
    public void commit() throws IOException {
        stream.close();
        if (draft != null) {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Discards what was not committed. */
    @Override
    public void close() throws IOException {
        try {
            stream.close();
        } finally {
            if (draft != null) {
                Files.deleteIfExists(draft);
            }
        }
    }
}
