package io.github.w3cs.cli.support;

/**
 * How a run ends.
 *
 * @param code the process's exit status; a verb that runs a game passes on the game's
 */
public record Status(int code) {
    /** All is well. */
    public static final Status OK = new Status(0);

    /** The input is bad, or a check failed. */
    public static final Status FAILED = new Status(1);

    /** The command line is wrong. */
    public static final Status USAGE = new Status(2);

    /** {@return the status of a check} */
    public static Status of(boolean passed) {
        return passed ? OK : FAILED;
    }
}
