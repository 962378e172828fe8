package io.github.w3cs.wire;

import java.util.Locale;

/** An optional part of the protocol. A sender uses one only if its peer's HELLO lists it. */
public enum Capability {
    /** UPDATE_BUFFER, and draws that read a buffer in place of a blob. The original browser lacks both. */
    BUFFER_CONTENT(Fallback.OTHER_RECORDS),
    /** A clear of parts of the viewport. */
    CLEAR_RECTANGLES(Fallback.REWRITTEN),
    /** Shaders, their constants and samplers, and vertex declarations. */
    SHADERS(Fallback.REFUSED),
    /** User clip planes. */
    CLIP_PLANES(Fallback.REFUSED),
    /** Cube and volume textures, and the formats beyond the basic ones. */
    MORE_TEXTURES(Fallback.REFUSED),
    /** Surfaces: drawing into them, and sampling, copying and loading them. */
    RENDER_TARGETS(Fallback.REFUSED),
    /** Occlusion and event queries. */
    QUERIES(Fallback.LEFT_OUT),
    /** Samplers that read depth. It has no record of its own; see {@link io.github.w3cs.frame.DepthSampling}. */
    DEPTH_TEXTURES(Fallback.REFUSED),
    /** Drawing a mesh many times. It has no record of its own; see {@link io.github.w3cs.frame.Instancing}. */
    INSTANCING(Fallback.REWRITTEN),
    /** In version 2, textures that are derived from others, reliably or within a frame. */
    DERIVED_TEXTURES(Fallback.OTHER_RECORDS),
    /** In version 2, indices that repeat runs of earlier ones. It has no record of its own. */
    INDEX_COPIES(Fallback.OTHER_RECORDS);

    /** What becomes of a frame for a peer without a capability. */
    public enum Fallback {
        /** No frame needs it: the encoder says the same with other records. */
        OTHER_RECORDS,
        /** The frame is changed into one that draws the same picture. */
        REWRITTEN,
        /** Its calls change no pixel, and are left out. */
        LEFT_OUT,
        /** Nothing can stand in for it, so the frame is refused. */
        REFUSED
    }

    private final Fallback fallback;

    Capability(Fallback fallback) {
        this.fallback = fallback;
    }

    /** {@return what a peer without it gets} */
    public Fallback fallback() {
        return fallback;
    }

    /** {@return the name in HELLO, such as {@code buffer-content}} */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
