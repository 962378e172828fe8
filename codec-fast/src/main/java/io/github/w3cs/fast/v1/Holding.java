package io.github.w3cs.fast.v1;

/** Whether the peer has a blob without being sent its bytes. */
public enum Holding {
    HELD,
    LACKING,

    /** The blob would share a bundle, whose digest depends on the others. */
    UNKNOWN
}
