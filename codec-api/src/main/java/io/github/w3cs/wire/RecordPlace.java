package io.github.w3cs.wire;

/** The messages that a record may be in. */
public enum RecordPlace {
    /** RESOURCE messages. */
    RESOURCE,
    /** FRAME messages. */
    FRAME,
    /** Both. */
    ANY
}
