package io.github.w3cs.render.software.raster;

import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.software.lanes.Routine;

/**
 * What happens to the quads of one pipeline.
 *
 * @param layout the layout of its vertices, and its depth bias
 * @param early the test before shading
 * @param routine the pixel shader, and all that follows it
 * @param steps what the shader costs for a pixel, without its loops
 */
public record QuadShader(ShadedLayout layout, DepthStencil early, Routine routine, long steps) {}
