package io.github.w3cs.binding;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Blob;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An argument of a call. Asking it for what it does not hold refuses the call.
 *
 * @param content null, a Long, a Float, a byte array, or the list of an array's or a structure's values
 */
public record Value(@Nullable Object content) {
    /** A null pointer, or an argument that was left out. */
    public static final Value NULL = new Value(null);

    boolean isNull() {
        return content == null;
    }

    /** {@return a number or an address} */
    public long number() {
        if (content == null) {
            return 0;
        }
        if (content instanceof Long number) {
            return number;
        }
        throw mismatch("a number");
    }

    /** {@return the low 32 bits of a number} */
    public int word() {
        return (int) number();
    }

    float real() {
        return content instanceof Float real ? real : (float) number();
    }

    /** {@return data} */
    public byte[] bytes() {
        if (content instanceof byte[] bytes) {
            return bytes;
        }
        throw mismatch("data");
    }

    int[] words() {
        return IntStream.range(0, size()).map(i -> get(i).word()).toArray();
    }

    /** Returns the floats of an array or of data. */
    float[] reals() {
        float[] reals = new float[content instanceof byte[] data ? data.length / Float.BYTES : size()];
        for (int i = 0; i < reals.length; i++) {
            reals[i] = content instanceof byte[] data ? Blob.adopt(data).floatAt(Float.BYTES * i) : get(i).real();
        }
        return reals;
    }

    ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes());
    }

    /** {@return the number of elements or members} */
    public int size() {
        return content instanceof List<?> list ? list.size() : 0;
    }

    /** {@return an element or a member} */
    public Value get(int index) {
        if (content instanceof List<?> list && index < list.size()) {
            return (Value) list.get(index);
        }
        throw mismatch("a structure or an array of " + (index + 1));
    }

    /** {@return what a pointer points at, which is an array of one} */
    public Value target() {
        return get(0);
    }

    <V extends D3dValue> V named(V[] values) {
        V value = D3dValue.find(values, word());
        if (value == null) {
            String kind = values[0].d3dName().substring(0, values[0].d3dName().indexOf('_'));
            throw D3dException.unsupported(kind + " " + Integer.toUnsignedString(word()));
        }
        return value;
    }

    private static D3dException mismatch(String wanted) {
        return D3dException.invalid("an argument is not " + wanted);
    }
}
