package io.github.w3cs.cli.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Ends a verb with one line that names the cause. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** How the run ends. */
    private final int status;

    /** The cause, for the user. */
    private final String line;

    /** An output could not be written. It is the cause to tell, however a library wraps it. */
    static final class Unwritable extends IOException {
        private static final long serialVersionUID = 1;

        Unwritable(String name, IOException cause) {
            super("cannot write " + name + ": " + reason(cause), cause);
        }

        /** The file that the system names is a draft, which the user has never heard of. */
        private static String reason(IOException cause) {
            return cause instanceof FileSystemException fault && fault.getReason() != null
                    ? fault.getReason()
                    : describe(cause);
        }
    }

    private Failure(Status status, String line) {
        this.status = status.code();
        this.line = line;
    }

    /** {@return the failure of bad input or of a check} */
    public static Failure of(String cause) {
        return new Failure(Status.FAILED, cause);
    }

    /** {@return the failure of a wrong command line} */
    public static Failure usage(String cause) {
        return new Failure(Status.USAGE, cause);
    }

    /** {@return an exception in words; those of {@code java.nio.file} give only a path by themselves} */
    public static String describe(IOException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof Unwritable) {
                return String.valueOf(cause.getMessage());
            }
        }
        return switch (e) {
            case NoSuchFileException missing -> missing.getFile() + ": no such file or folder";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case FileAlreadyExistsException taken -> taken.getFile() + ": a file is in the way";
            default -> Objects.requireNonNullElse(e.getMessage(), e.toString());
        };
    }

    /** {@return the exit status} */
    public Status status() {
        return new Status(status);
    }

    @Override
    public String getMessage() {
        return line;
    }
}
