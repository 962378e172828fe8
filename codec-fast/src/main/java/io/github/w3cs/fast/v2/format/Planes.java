package io.github.w3cs.fast.v2.format;

import io.github.w3cs.fast.bytes.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Vertices as one plane for each word of a row. A field lies in the order of its rows, or in that of the rig that last
 * coded or read it, so a prediction runs straight through the planes of its references.
 */
public final class Planes {
    /** With fewer rows, remembering a rig's order could take several times the memory that the history counts. */
    private static final int FEWEST_TO_REORDER = 16;

    /** The places of the rows of most fields that are in the order of their rows. */
    private static final int[] IN_ORDER = IntStream.range(0, 4096).toArray();

    public final Shape shape;
    public final int rows;
    final int[] words;

    /** For each field that is in a rig's order, where each row is in its planes. */
    private final int[] @Nullable [] places;

    /** False if a lane may be infinite or NaN. */
    boolean finite = true;

    Planes(Shape shape, int rows) {
        this.shape = shape;
        this.rows = rows;
        words = new int[rows * shape.stride()];
        places = new int[shape.fields()][];
    }

    /** Reads a little-endian buffer of whole rows. */
    public static Planes of(ByteBuffer bytes, Shape shape) {
        int stride = Integer.BYTES * shape.stride();
        Planes planes = new Planes(shape, bytes.remaining() / stride);
        int[] words = planes.words;
        int rows = planes.rows;
        for (int word = 0; word < shape.stride(); word++) {
            for (int row = 0, plane = word * rows; row < rows; row++) {
                words[plane + row] = bytes.getInt(row * stride + Integer.BYTES * word);
            }
        }
        for (int field = 0; field < shape.fields(); field++) {
            planes.finite &= shape.isBytes(field)
                    || Floats.areFinite(words, shape.start(field) * rows, shape.words(field) * rows);
        }
        return planes;
    }

    /** One word of a row. */
    public int word(int field, int word, int row) {
        int[] place = places[field];
        return words[plane(field, word) + (place == null ? row : place[row])];
    }

    /** One of the numbers that a row starts with, which are its position as a rule; 0 past the first field. */
    public double coordinate(int row, int lane) {
        return lane < shape.words(0) ? Floats.value(word(0, lane, row)) : 0;
    }

    /** Where the plane of one of a field's words starts. */
    int plane(int field, int word) {
        return (shape.start(field) + word) * rows;
    }

    /** Where a column starts, whose words are then a period apart. */
    int firstOf(int field, int column) {
        int lanes = shape.lanes(field);
        return plane(field, shape.isBytes(field) ? 0 : column % lanes) + column / lanes;
    }

    /** Reads one column of the elements that begin at the rows {@code firsts}, as numbers. */
    public void gather(int field, int column, int[] firsts, int count, double[] into) {
        int lane = column % shape.lanes(field);
        int corner = column / shape.lanes(field);
        boolean bytes = shape.isBytes(field);
        int plane = plane(field, bytes ? 0 : lane);
        int[] place = places[field];
        for (int i = 0; i < count; i++) {
            int row = firsts[i] + corner;
            int word = words[plane + (place == null ? row : place[row])];
            into[i] = bytes ? word >>> (Byte.SIZE * lane) & 0xFF : Floats.value(word);
        }
    }

    /** Says that a field is about to be filled in a rig's order, or in that of the rows. */
    void startField(int field, @Nullable Rig rig) {
        places[field] = rig == null ? null : rig.places();
    }

    void finishField(int field) {
        if (rows < FEWEST_TO_REORDER) {
            arrange(field, null);
        }
    }

    /** Puts a reference's field into a rig's order or that of the rows, if it can be, and says whether it now is. */
    boolean lineUp(int field, @Nullable Rig rig) {
        int[] wanted = rig == null ? null : rig.places();
        if (Arrays.equals(places[field], wanted)) {
            places[field] = wanted;
        } else if (rig == null || (rows >= FEWEST_TO_REORDER && repeats(field, rig.twins))) {
            arrange(field, rig);
        } else {
            return false;
        }
        return true;
    }

    /** Whether each row of a field is the same as its twin. */
    public boolean repeats(int field, int[] twins) {
        int[] place = places[field];
        int difference = 0;
        for (int word = 0; word < shape.words(field); word++) {
            for (int row = 0, plane = plane(field, word); row < twins.length; row++) {
                difference |= place == null
                        ? words[plane + row] ^ words[plane + twins[row]]
                        : words[plane + place[row]] ^ words[plane + place[twins[row]]];
            }
        }
        return difference == 0;
    }

    /** Whether a field of as many other rows can stand for this one, which is in the order of its rows. */
    public boolean isCloseTo(Planes other, int field, double tolerance) {
        int[] place = other.places[field];
        for (int word = 0; word < shape.words(field); word++) {
            for (int row = 0, plane = plane(field, word); row < rows; row++) {
                int theirs = other.words[plane + (place == null ? row : place[row])];
                if (!Floats.close(theirs, words[plane + row], tolerance)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Moves a field into the order of a rig whose twins hold for it, or into that of the rows. */
    void arrange(int field, @Nullable Rig rig) {
        int[] place = places[field];
        if (rig == null && place == null) {
            return;
        }
        int[] moved = new int[rig == null ? rows : rig.order.length];
        for (int word = 0; word < shape.words(field); word++) {
            int plane = plane(field, word);
            for (int i = 0; i < moved.length; i++) {
                int row = rig == null ? i : rig.order[i];
                moved[i] = words[plane + (place == null ? row : place[row])];
            }
            System.arraycopy(moved, 0, words, plane, moved.length);
        }
        startField(field, rig);
    }

    /** Takes a field from as many other rows. */
    void copy(int field, Planes from) {
        System.arraycopy(from.words, plane(field, 0), words, plane(field, 0), shape.words(field) * rows);
        places[field] = from.places[field];
        finite &= from.finite;
    }

    /** Takes a run of rows from other vertices, into fields that are in the order of their rows. */
    void copyRows(Planes from, int first, int to, int count) {
        for (int field = 0; field < shape.fields(); field++) {
            from.arrange(field, null);
        }
        for (int word = 0; word < shape.stride(); word++) {
            System.arraycopy(from.words, word * from.rows + first, words, word * rows + to, count);
        }
        finite &= from.finite;
    }

    /** The rows, end to end. */
    byte[] toBytes() {
        byte[] bytes = new byte[Integer.BYTES * words.length];
        int[] inOrder =
                IN_ORDER.length >= rows ? IN_ORDER : IntStream.range(0, rows).toArray();
        for (int field = 0; field < shape.fields(); field++) {
            int[] place = places[field] == null ? inOrder : places[field];
            int word = shape.start(field);
            int left = shape.words(field);
            if (left == 3) {
                spreadThree(word, place, bytes);
            } else if (left == 1) {
                spreadOne(word, place, bytes);
            } else {
                for (; left > 0; left -= 2, word += 2) {
                    spreadTwo(word, place, bytes);
                }
            }
        }
        return bytes;
    }

    // Neighbouring words share a place and their bounds checks.

    private void spreadOne(int word, int[] place, byte[] bytes) {
        int[] from = words;
        int count = rows;
        int stride = Integer.BYTES * shape.stride();
        for (int row = 0, at = Integer.BYTES * word; row < count; row++, at += stride) {
            Bytes.putInt(bytes, at, from[word * count + place[row]]);
        }
    }

    private void spreadTwo(int word, int[] place, byte[] bytes) {
        int[] from = words;
        int count = rows;
        int stride = Integer.BYTES * shape.stride();
        for (int row = 0, at = Integer.BYTES * word; row < count; row++, at += stride) {
            int first = word * count + place[row];
            int x = from[first];
            int y = from[first + count];
            Bytes.putInt(bytes, at, x);
            Bytes.putInt(bytes, at + 4, y);
        }
    }

    private void spreadThree(int word, int[] place, byte[] bytes) {
        int[] from = words;
        int count = rows;
        int stride = Integer.BYTES * shape.stride();
        for (int row = 0, at = Integer.BYTES * word; row < count; row++, at += stride) {
            int first = word * count + place[row];
            int x = from[first];
            int y = from[first + count];
            int z = from[first + 2 * count];
            Bytes.putInt(bytes, at, x);
            Bytes.putInt(bytes, at + 4, y);
            Bytes.putInt(bytes, at + 8, z);
        }
    }
}
