package io.github.w3cs.d3d;

import org.jspecify.annotations.Nullable;

/** A constant of a Direct3D enumeration. */
public interface D3dValue {
    /** {@return the number that Direct3D and the wire use} */
    int id();

    /** {@return the name in Direct3D's headers} */
    String d3dName();

    /** {@return the one of {@code values} that has this number, or null} */
    static <V extends D3dValue> @Nullable V find(V[] values, int id) {
        for (V value : values) {
            if (value.id() == id) {
                return value;
            }
        }
        return null;
    }

    /**
     * {@return the one of {@code values} that has this number}
     *
     * @param what what the values are, for the message
     * @throws IllegalArgumentException if none has
     */
    static <V extends D3dValue> V require(V[] values, int id, String what) {
        V value = find(values, id);
        if (value == null) {
            throw new IllegalArgumentException((id & 0xFFFFFFFFL) + " is not a " + what);
        }
        return value;
    }
}
