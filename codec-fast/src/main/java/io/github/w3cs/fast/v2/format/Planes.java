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
    /**
     * With fewer rows, all fields lie in one array and stay in the order of their rows. An array and an order for each could
     * take several times the memory that the history counts.
     */
    private static final int FEWEST_APART = 16;

    /** The places of the rows of most fields that are in the order of their rows. */
    private static final int[] IN_ORDER = IntStream.range(0, 4096).toArray();

    public final Shape shape;
    public final int rows;

    /** The planes of each field. Those of a finished field never change, so copies share them. */
    private final int[][] arrays;

    /** For each field that is in a rig's order, where each row is in its planes. */
    private final int[] @Nullable [] places;

    /** False if a lane may be infinite or NaN. */
    boolean finite = true;

    /** Makes vertices whose fields are yet to be started or copied. */
    Planes(Shape shape, int rows) {
        this.shape = shape;
        this.rows = rows;
        arrays = rows < FEWEST_APART ? new int[][] {new int[rows * shape.stride()]} : new int[shape.fields()][];
        places = new int[shape.fields()][];
    }

    /** Makes rows of zeros. */
    static Planes blank(Shape shape, int rows) {
        Planes planes = new Planes(shape, rows);
        for (int field = 0; field < shape.fields(); field++) {
            planes.startField(field, null);
        }
        return planes;
    }

    /** Reads a little-endian buffer of whole rows. */
    public static Planes of(ByteBuffer bytes, Shape shape) {
        int stride = Integer.BYTES * shape.stride();
        int rows = bytes.remaining() / stride;
        Planes planes = blank(shape, rows);
        for (int field = 0; field < shape.fields(); field++) {
            int[] words = planes.array(field);
            for (int word = 0; word < shape.words(field); word++) {
                int first = Integer.BYTES * (shape.start(field) + word);
                for (int row = 0, plane = planes.plane(field, word); row < rows; row++) {
                    words[plane + row] = bytes.getInt(first + row * stride);
                }
            }
            planes.finite &=
                    shape.isBytes(field) || Floats.areFinite(words, planes.plane(field, 0), shape.words(field) * rows);
        }
        return planes;
    }

    /** One word of a row. */
    public int word(int field, int word, int row) {
        int[] place = places[field];
        return array(field)[plane(field, word) + (place == null ? row : place[row])];
    }

    /** One of the numbers that a row starts with, which are its position as a rule; 0 past the first field. */
    public double coordinate(int row, int lane) {
        return lane < shape.words(0) ? Floats.value(word(0, lane, row)) : 0;
    }

    /** The array that holds a field's planes. */
    int[] array(int field) {
        return arrays[rows < FEWEST_APART ? 0 : field];
    }

    /** Where the plane of one of a field's words starts in its array. */
    int plane(int field, int word) {
        if (rows < FEWEST_APART) {
            return (shape.start(field) + word) * rows;
        }
        return word * (places[field] == null ? rows : arrays[field].length / shape.words(field));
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
        int[] words = array(field);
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
        if (rows >= FEWEST_APART) {
            arrays[field] = new int[shape.words(field) * (rig == null ? rows : rig.order.length)];
        }
    }

    void finishField(int field) {
        if (rows < FEWEST_APART) {
            arrange(field, null);
        }
    }

    /** Puts a reference's field into a rig's order or that of the rows, if it can be, and says whether it now is. */
    boolean lineUp(int field, @Nullable Rig rig) {
        int[] wanted = rig == null ? null : rig.places();
        if (Arrays.equals(places[field], wanted)) {
            places[field] = wanted;
        } else if (rig == null || (rows >= FEWEST_APART && repeats(field, rig.twins))) {
            arrange(field, rig);
        } else {
            return false;
        }
        return true;
    }

    /** Whether each row of a field is the same as its twin. */
    public boolean repeats(int field, int[] twins) {
        int[] words = array(field);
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
        int[] words = array(field);
        int[] others = other.array(field);
        int[] place = other.places[field];
        for (int word = 0; word < shape.words(field); word++) {
            int otherPlane = other.plane(field, word);
            for (int row = 0, plane = plane(field, word); row < rows; row++) {
                int theirs = others[otherPlane + (place == null ? row : place[row])];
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
        int count = rig == null ? rows : rig.order.length;
        int[] words = array(field);
        int[] moved = new int[shape.words(field) * count];
        for (int word = 0; word < shape.words(field); word++) {
            for (int i = 0, plane = plane(field, word); i < count; i++) {
                int row = rig == null ? i : rig.order[i];
                moved[word * count + i] = words[plane + (place == null ? row : place[row])];
            }
        }
        places[field] = rig == null ? null : rig.places();
        take(field, moved, 0, count);
    }

    /** Takes a field from as many other rows. */
    void copy(int field, Planes from) {
        places[field] = from.places[field];
        take(field, from.array(field), from.plane(field, 0), rows);
        finite &= from.finite;
    }

    private void take(int field, int[] planes, int first, int length) {
        if (rows >= FEWEST_APART) {
            arrays[field] = planes;
            return;
        }
        for (int word = 0; word < shape.words(field); word++) {
            System.arraycopy(planes, first + word * length, arrays[0], plane(field, word), length);
        }
    }

    /** Takes a run of rows from other vertices, into fields that are in the order of their rows. */
    void copyRows(Planes from, int first, int to, int count) {
        for (int field = 0; field < shape.fields(); field++) {
            from.arrange(field, null);
            for (int word = 0; word < shape.words(field); word++) {
                System.arraycopy(
                        from.array(field),
                        from.plane(field, word) + first,
                        array(field),
                        plane(field, word) + to,
                        count);
            }
        }
        finite &= from.finite;
    }

    /** The size of the rows. */
    int bytes() {
        return Integer.BYTES * shape.stride() * rows;
    }

    /** The rows, end to end. */
    byte[] toBytes() {
        byte[] bytes = new byte[bytes()];
        int[] inOrder =
                IN_ORDER.length >= rows ? IN_ORDER : IntStream.range(0, rows).toArray();
        for (int field = 0; field < shape.fields(); field++) {
            int[] place = places[field] == null ? inOrder : places[field];
            int count = shape.words(field);
            if (count == 3) {
                spreadThree(field, place, bytes);
            } else if (count == 1) {
                spreadOne(field, place, bytes);
            } else {
                for (int word = 0; word < count; word += 2) {
                    spreadTwo(field, word, place, bytes);
                }
            }
        }
        return bytes;
    }

    // Neighbouring words share a place and their bounds checks.

    private void spreadOne(int field, int[] place, byte[] bytes) {
        int[] words = array(field);
        int xs = plane(field, 0);
        int stride = Integer.BYTES * shape.stride();
        for (int row = 0, count = rows, at = Integer.BYTES * shape.start(field); row < count; row++, at += stride) {
            Bytes.putInt(bytes, at, words[xs + place[row]]);
        }
    }

    private void spreadTwo(int field, int word, int[] place, byte[] bytes) {
        int[] words = array(field);
        int xs = plane(field, word);
        int ys = plane(field, word + 1);
        int stride = Integer.BYTES * shape.stride();
        int at = Integer.BYTES * (shape.start(field) + word);
        for (int row = 0, count = rows; row < count; row++, at += stride) {
            int x = words[xs + place[row]];
            int y = words[ys + place[row]];
            Bytes.putInt(bytes, at, x);
            Bytes.putInt(bytes, at + 4, y);
        }
    }

    private void spreadThree(int field, int[] place, byte[] bytes) {
        int[] words = array(field);
        int xs = plane(field, 0);
        int ys = plane(field, 1);
        int zs = plane(field, 2);
        int stride = Integer.BYTES * shape.stride();
        for (int row = 0, count = rows, at = Integer.BYTES * shape.start(field); row < count; row++, at += stride) {
            int x = words[xs + place[row]];
            int y = words[ys + place[row]];
            int z = words[zs + place[row]];
            Bytes.putInt(bytes, at, x);
            Bytes.putInt(bytes, at + 4, y);
            Bytes.putInt(bytes, at + 8, z);
        }
    }
}
