package io.github.w3cs.proxy.table;

/** How an argument is passed to Direct3D, and so how it travels. */
public sealed interface Parameter {
    /** The kinds that need nothing more said. */
    enum Plain implements Parameter {
        /** 32 bits. */
        WORD,
        /** A float. */
        FLOAT,
        /** A pointer or a handle that does not travel. */
        POINTER,
        /** An object or null, which travels as its number. */
        OBJECT,
        /** A count of the bytes that end the call. */
        REST
    }

    /**
     * Where an object is returned.
     *
     * @param kind its interface, without the prefix and the version
     * @param isNew whether the call has made it
     */
    record Returned(String kind, boolean isNew) implements Parameter {}

    /**
     * A pointer to some things, or null.
     *
     * @param element what each is
     * @param count how many there are, in C
     */
    record Array(Shape element, String count) implements Parameter {}

    /**
     * A pointer to bytes, or null.
     *
     * @param count how many there are, in C
     */
    record Data(String count) implements Parameter {}
}
