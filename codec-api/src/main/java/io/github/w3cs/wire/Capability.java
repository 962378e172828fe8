package io.github.w3cs.wire;

import java.util.Locale;

/** An optional part of the protocol. A sender uses one only if its peer's HELLO lists it. */
public enum Capability {
    /** UPDATE_BUFFER, and draws that read a buffer in place of a blob. The original browser lacks both. */
    BUFFER_CONTENT,
    /** A clear of parts of the viewport. */
    CLEAR_RECTANGLES,
    /** Shaders, their constants and samplers, and vertex declarations. */
    SHADERS,
    /** User clip planes. */
    CLIP_PLANES,
    /** Cube and volume textures, and the formats beyond the basic ones. */
    MORE_TEXTURES,
    /** Surfaces: drawing into them, and sampling, copying and loading them. */
    RENDER_TARGETS,
    /** Occlusion and event queries. */
    QUERIES;

    /** {@return the name in HELLO, such as {@code buffer-content}} */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
