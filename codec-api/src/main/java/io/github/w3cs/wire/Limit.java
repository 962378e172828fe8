package io.github.w3cs.wire;

import java.util.Locale;

/**
 * What a decoder bounds before it allocates. Where a row has two values, the first is the baseline and the second the
 * default. Limits that decide what a decoder evicts have one value, since another would change which frames come out.
 */
public enum Limit {
    /** The payload of one envelope. */
    FRAGMENT_BYTES(60 << 10, Rule.LIMIT_FRAGMENT),
    /** A frame message, before and after decompression. */
    FRAME_BYTES(4 << 20, 96 << 20, Rule.LIMIT_MESSAGE),
    /** Any other message, before and after decompression. */
    RESOURCE_BYTES(64 << 20, Rule.LIMIT_MESSAGE),
    /** The messages that are incomplete or wait for others. The oldest frame makes room. */
    PENDING_MESSAGES(128, Rule.LIMIT_PENDING),
    /** The envelopes of those messages. */
    PENDING_BYTES(128 << 20, Rule.LIMIT_PENDING),
    /** The records of a message. */
    RECORDS(16384, 1 << 21, Rule.LIMIT_RECORDS),
    /** The draws of a frame. */
    DRAWS(4096, 1 << 18, Rule.LIMIT_DRAWS),
    /** One vertex or index buffer. */
    BUFFER_BYTES(64 << 20, Rule.LIMIT_BUFFER),
    /** A side of a texture, or of a surface other than the back buffer. */
    TEXTURE_SIZE(8192, Rule.LIMIT_TEXTURE_SIZE),
    /** All live textures, and the live buffers that have been updated. */
    STORAGE_BYTES(256 << 20, 1 << 30, Rule.LIMIT_STORAGE),
    /** The number of live textures and buffers. */
    RESOURCES(65536, Rule.LIMIT_STORAGE),
    /** The reliable blobs, and apart from them those of each frame. Each counts {@link #BLOB_OVERHEAD} more. */
    BLOB_BYTES(128 << 20, 512 << 20, Rule.LIMIT_BLOBS),
    /** The replaced and destroyed resources that are kept for frames which reliable messages overtook. */
    WINDOW_BYTES(32 << 20, Rule.RESOURCE_LIFETIME),
    /** The units that version 2 keeps to predict from. */
    HISTORY_BYTES(64 << 20, 512 << 20, Rule.HISTORY_BUDGET),
    /** The surfaces that one frame names. */
    SURFACES(256, Rule.LIMIT_SURFACES),
    /** All samples of those surfaces. */
    SURFACE_BYTES(256 << 20, 1 << 30, Rule.LIMIT_SURFACES);

    /** What a blob counts on top of its size, so that tiny ones are bounded too. */
    public static final int BLOB_OVERHEAD = 64;

    private final int baseline;
    private final int defaultValue;
    private final Rule rule;

    Limit(int value, Rule rule) {
        this(value, value, rule);
    }

    Limit(int baseline, int defaultValue, Rule rule) {
        this.baseline = baseline;
        this.defaultValue = defaultValue;
        this.rule = rule;
    }

    /** {@return the value that a HELLO or a golden vector means when it states none; it never changes} */
    public int baseline() {
        return baseline;
    }

    /** {@return the value that this library uses unless another is set} */
    public int defaultValue() {
        return defaultValue;
    }

    /** {@return the rule that sets the limit} */
    public Rule rule() {
        return rule;
    }

    /** {@return the name in HELLO and on the command line, such as {@code frame-bytes}} */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
