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

/** What the viewer's HELLO asks for: no more than its executor can draw. */
record Terms(Set<Capability> capabilities, Limits limits) {
    /** For a viewer that has no executor. */
    static final Terms BASIC = new Terms(Set.of(), Limits.DEFAULT);

    static Terms of(Capabilities executor) {
        Set<Capability> capabilities = EnumSet.allOf(Capability.class);
        capabilities.removeIf(capability -> !draws(executor, capability));
        int side = Math.min(Limit.TEXTURE_SIZE.defaultValue(), executor.maxTextureSize());
        return new Terms(capabilities, Limits.DEFAULT.with(Limit.TEXTURE_SIZE, side));
    }

    private static boolean draws(Capabilities executor, Capability capability) {
        return switch (capability) {
            case BUFFER_CONTENT, CLEAR_RECTANGLES, CLIP_PLANES -> true;
            case SHADERS -> executor.has(Feature.PACKED_VERTICES);
            case MORE_TEXTURES ->
                executor.has(Feature.LAYERED_TEXTURES)
                        && executor.textureFormats().containsAll(List.of(TextureFormat.values()));
            case RENDER_TARGETS ->
                executor.has(Feature.MULTIPLE_TARGETS)
                        && executor.surfaces().formats().containsAll(List.of(SurfaceFormat.values()));
            case QUERIES -> false; // they draw nothing, and only the game wants their answers
        };
    }
}
