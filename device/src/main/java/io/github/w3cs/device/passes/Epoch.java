package io.github.w3cs.device.passes;

/**
 * The time from one frame to the next. Commands can depend directly only on others of their epoch.
 *
 * @param number rises with each epoch
 * @param width the width of the back buffer
 * @param height the height of the back buffer
 */
record Epoch(long number, int width, int height) implements Comparable<Epoch> {
    /** When surfaces got the content that they start with. */
    static final Epoch BEFORE_ALL = new Epoch(0, 1, 1);

    @Override
    public int compareTo(Epoch other) {
        return Long.compare(number, other.number);
    }
}
