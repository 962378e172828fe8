package io.github.w3cs.viewer;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the viewer's HELLO asks for: no more than its executor can draw and its device can hold. The relay keeps to the
 * lower of these limits and its own, so a server that raises one is followed as far as the device reaches.
 */
record Terms(Set<Capability> capabilities, Limits limits) {
    private static final long GIBIBYTE = 1L << 30;

    /** What a browser that does not tell its memory is taken to have. */
    private static final double USUAL_GIBIBYTES = 4;

    /** Returns the terms of a viewer with this executor, if any, on a device with so much memory, or 0 if unknown. */
    static Terms of(@Nullable Capabilities executor, double gibibytes) {
        long memory = (long) ((gibibytes > 0 ? gibibytes : USUAL_GIBIBYTES) * GIBIBYTE);
        Limits limits = Limits.DEFAULT;
        for (Limit limit : Limit.values()) {
            limits = limits.with(limit, (int) Math.min(Limits.MAX_VALUE, held(limit, memory)));
        }
        if (executor == null) {
            return new Terms(Set.of(), limits);
        }
        Set<Capability> capabilities = EnumSet.allOf(Capability.class);
        capabilities.removeIf(capability -> !draws(executor, capability));
        return new Terms(capabilities, limits.with(Limit.TEXTURE_SIZE, executor.maxTextureSize()));
    }

    /** The shares give a device of the usual size at least the default of each limit. */
    private static long held(Limit limit, long memory) {
        return switch (limit) {
            case STORAGE_BYTES, SURFACE_BYTES -> memory / 4; // textures are held twice, here and on the GPU
            case BLOB_BYTES, HISTORY_BYTES -> memory / 8;
            case FRAME_BYTES, RESOURCE_BYTES, BUFFER_BYTES, PENDING_BYTES -> memory / 32;
            case RECORDS -> memory >> 10;
            case DRAWS, RESOURCES -> memory >> 13;
            case SURFACES -> memory >> 20;
            case FRAGMENT_BYTES, PENDING_MESSAGES, WINDOW_BYTES, TEXTURE_SIZE -> limit.defaultValue();
        };
    }

    private static boolean draws(Capabilities executor, Capability capability) {
        return switch (capability) {
            case CLEAR_RECTANGLES, CLIP_PLANES -> true;
            case SHADERS -> executor.has(Feature.PACKED_VERTICES);
            case MORE_TEXTURES ->
                executor.has(Feature.LAYERED_TEXTURES)
                        && executor.textureFormats().containsAll(List.of(TextureFormat.values()));
            case DEPTH_TEXTURES -> executor.has(Feature.DEPTH_TEXTURES) && draws(executor, Capability.RENDER_TARGETS);
            case INSTANCING -> executor.has(Feature.INSTANCING);
            case RENDER_TARGETS ->
                executor.has(Feature.MULTIPLE_TARGETS)
                        && executor.surfaces().formats().containsAll(List.of(SurfaceFormat.values()));
            // What is left out draws nothing, and the decoder alone deals with what other records could say.
            default -> capability.fallback() == Capability.Fallback.OTHER_RECORDS;
        };
    }
}
