package io.github.w3cs.fast.transport;

/** The order of the numbers that wrap. */
public final class Serial {
    private Serial() {}

    /** Returns whether {@code a} comes before {@code b}. At half the space apart, {@code b - a > 0} would differ. */
    public static boolean isOlder(int a, int b) {
        return a - b < 0;
    }
}
