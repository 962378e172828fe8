package io.github.w3cs.stream.support;

/** Time, which callers pass in as microseconds on any clock that never goes back. */
public final class Micros {
    /** One millisecond. */
    public static final long MILLISECOND = 1000;

    /** One second. */
    public static final long SECOND = 1000 * MILLISECOND;

    /** Before any time on a clock, yet safe to subtract. */
    public static final long LONG_AGO = Long.MIN_VALUE / 4;

    /** After any time on a clock. */
    public static final long NEVER = Long.MAX_VALUE / 4;

    private Micros() {}
}
