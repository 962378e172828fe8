package io.github.w3cs.render.gpu.plan;

import io.github.w3cs.render.pipeline.DrawArea;

/** What one draw adds to its pipeline. Calls are reused from frame to frame. */
public final class DrawCall {
    /** The most textures that a draw reads: 16 in the pixel shader and 4 in the vertex shader. */
    public static final int MAX_TEXTURES = 20;

    /** Each draw's uniforms start at a multiple of this many bytes, which suits every device. */
    public static final int UNIFORM_ALIGNMENT = 256;

    /** The most bytes of uniforms that a draw has. The buffer goes on this far after any draw's offset. */
    public static final int MAX_UNIFORM_BYTES = 16384;

    final int[] textures = new int[MAX_TEXTURES];
    final DrawArea area = new DrawArea();
    int vertexOffset;
    int stride;
    int instanceOffset;
    int instanceStride;
    int instances;
    int indexOffset;
    int indexCount;
    int uniformOffset;

    DrawCall() {}

    /** {@return the handle of the texture for one of the pipeline's samplers} */
    public int texture(int unit) {
        return textures[unit];
    }

    /** {@return the scissor; the vertex shader has already applied the viewport} */
    public DrawArea area() {
        return area;
    }

    /** {@return the depth of the near plane, from 0 to 1} */
    public float minDepth() {
        return unit(area.minDepth());
    }

    /** {@return the depth of the far plane, from {@link #minDepth} to 1} */
    public float maxDepth() {
        return Math.max(minDepth(), unit(area.maxDepth()));
    }

    /** {@return the byte of the vertex buffer at which vertex 0 starts} */
    public int vertexOffset() {
        return vertexOffset;
    }

    /** {@return the bytes from one vertex to the next, a multiple of 4} */
    public int stride() {
        return stride;
    }

    /** {@return the byte of the vertex buffer at which instance 0 starts} */
    public int instanceOffset() {
        return instanceOffset;
    }

    /** {@return the bytes from one instance to the next, or 0 if the pipeline reads nothing of them} */
    public int instanceStride() {
        return instanceStride;
    }

    /** {@return how often the triangles are drawn} */
    public int instances() {
        return instances;
    }

    /** {@return the byte of the index buffer at which the triangle list starts} */
    public int indexOffset() {
        return indexOffset;
    }

    /** {@return three times the number of triangles} */
    public int indexCount() {
        return indexCount;
    }

    /** {@return the byte of the uniform buffer at which the uniforms start} */
    public int uniformOffset() {
        return uniformOffset;
    }

    /** {@return a depth clamped to 0..1, with 0 for NaN} */
    static float unit(float depth) {
        return depth > 0 ? Math.min(depth, 1) : 0;
    }
}
