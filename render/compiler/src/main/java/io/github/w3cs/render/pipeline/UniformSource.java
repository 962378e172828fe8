package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.StateKind;

/** The blocks of device state that shaders read. A matrix is stored as one row of four for each output component. */
enum UniformSource {
    WORLD_VIEW_PROJECTION(16),
    PROJECTION(16),
    /** For one world matrix. */
    WORLD_VIEW(12),
    /** The inverse transpose of {@link #WORLD_VIEW}. */
    NORMAL_MATRIX(12),
    /** {@link #WORLD_VIEW} for every world matrix. */
    WORLD_VIEW_PALETTE(12 * UniformSource.PALETTE_SIZE),
    /** For one stage. */
    TEXTURE_MATRIX(16),
    /** The scale of x and y, then the offset of each, that undo the viewport. */
    SCREEN_TO_CLIP(4),
    /** Diffuse, ambient, specular, emissive; then the power. */
    MATERIAL(20),
    AMBIENT(4),
    /** Diffuse, specular and ambient of one light. */
    LIGHT_COLORS(12),
    /** The unit vector against a light's direction, in camera space. */
    LIGHT_DIRECTION(4),
    /** Position in camera space and range; attenuation and falloff; cosine of the outer cone and 1 / penumbra. */
    LIGHT_SHAPE(12),
    TEXTURE_FACTOR(4),
    /** For one stage. */
    STAGE_CONSTANT(4),
    /** The matrix of one stage as 00, 01, 10, 11; then luminance scale and offset. */
    BUMP(8),
    FOG_COLOR(4),
    /** End, 1 / (end - start) for pixel fog, the same for vertex fog, and density. */
    FOG_RANGE(4),
    /** The lowest alpha that rounds to the reference, and the lowest that rounds above it. */
    ALPHA_REFERENCE(4),
    /** Size, least size, greatest size, viewport height; then the three scale factors. */
    POINT(8),
    TWEEN_FACTOR(4),
    /** The width and height of what one sampler reads. */
    TEXTURE_SIZE(4),
    /** One plane as it was set, which is in clip space for a vertex shader. */
    CLIP_PLANE(4),
    /** One plane, taken from world space to camera space. */
    CAMERA_CLIP_PLANE(4),
    /** One constant of a shader. Integers become floats, and a Boolean is 1 or 0 four times. */
    VERTEX_FLOAT(4),
    VERTEX_INT(4),
    VERTEX_BOOL(4),
    PIXEL_FLOAT(4),
    PIXEL_INT(4),
    PIXEL_BOOL(4),
    /** Every float constant, for relative addressing. */
    ALL_VERTEX_FLOATS(4 * StateKind.VERTEX_FLOAT.slots()),
    ALL_PIXEL_FLOATS(4 * StateKind.PIXEL_FLOAT.slots());

    static final int PALETTE_SIZE = 256;

    final int floats;

    UniformSource(int floats) {
        this.floats = floats;
    }
}
