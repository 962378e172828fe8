package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/** How a vertex divides into fields: each is one to four floats, or one word of four bytes. */
public final class Shape {
    /** The kind of a field of four bytes. Any other kind is a count of floats. */
    public static final int BYTES = 0;

    public static final int MAX_LANES = 4;
    public static final int MAX_FIELDS = 256;

    private final int[] kinds;
    private final int[] starts;

    public Shape(int... kinds) {
        this.kinds = kinds.clone();
        starts = new int[kinds.length + 1];
        for (int field = 0; field < kinds.length; field++) {
            starts[field + 1] = starts[field] + Math.max(kinds[field], 1);
        }
    }

    public int fields() {
        return kinds.length;
    }

    int kind(int field) {
        return kinds[field];
    }

    public boolean isBytes(int field) {
        return kinds[field] == BYTES;
    }

    /** Which of four groups of contexts a field uses. */
    int styleOf(int field) {
        return isBytes(field) ? 3 : Math.min(field, 2);
    }

    /** The numbers that a field holds. */
    public int lanes(int field) {
        return isBytes(field) ? MAX_LANES : kinds[field];
    }

    /** The first word of a field within its vertex. */
    public int start(int field) {
        return starts[field];
    }

    public int words(int field) {
        return starts[field + 1] - starts[field];
    }

    /** Words in a vertex. */
    public int stride() {
        return starts[kinds.length];
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Shape shape && Arrays.equals(kinds, shape.kinds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(kinds);
    }
}
