package io.github.w3cs.render.gl;

import org.jspecify.annotations.Nullable;

/**
 * A context of OpenGL ES 3.0 or WebGL2, cut down to what the executor calls. Objects are positive numbers, and 0 is
 * none or the canvas. A binding holds no logic: each method passes its arguments on.
 */
public interface Gl {
    /** Makes this the context of the calling thread. WebGL2 has nothing to do. */
    void makeCurrent();

    /** {@return whether the context has an extension, which is then enabled} */
    boolean enableExtension(Extension extension);

    /** Ends the context, if the binding owns it. */
    void close();

    /** What the executor uses where it is there. */
    enum Extension {
        /** {@code EXT_texture_compression_s3tc} or {@code WEBGL_compressed_texture_s3tc}. */
        S3TC,
        /** {@code OES_texture_float_linear}. */
        FLOAT_FILTERING,
        /** {@code EXT_texture_filter_anisotropic}. */
        ANISOTROPY,
        /** {@code EXT_color_buffer_float}. */
        FLOAT_TARGETS,
        /** {@code EXT_float_blend}. */
        FLOAT_BLENDING,
        /** {@code OES_draw_buffers_indexed}. */
        INDEXED_DRAW_BUFFERS
    }

    /** {@return the calls for queries, or null in WebGL2, where a result never comes while its caller waits} */
    @Nullable
    Queries queries();

    /** The calls for queries. */
    interface Queries {
        /** Calls {@code glGenQueries}. */
        int create();

        /** Calls {@code glDeleteQueries}. */
        void delete(int query);

        /** Calls {@code glBeginQuery}. */
        void begin(int target, int query);

        /** Calls {@code glEndQuery}. */
        void end(int target);

        /** Calls {@code glGetQueryObjectuiv(GL_QUERY_RESULT)}. */
        int result(int query);
    }

    /** Calls {@code glEnable}. */
    void enable(int capability);

    /** Calls {@code glDisable}. */
    void disable(int capability);

    /** Calls {@code glGetError}. */
    int getError();

    /** Calls {@code glGetIntegerv}. */
    int getInteger(int name);

    /** Calls {@code glFlush}. */
    void flush();

    /** Calls {@code glFinish}. */
    void finish();

    /** Calls {@code glViewport}. */
    void viewport(int x, int y, int width, int height);

    /** Calls {@code glScissor}. */
    void scissor(int x, int y, int width, int height);

    /** Calls {@code glDepthRangef}. */
    void depthRange(float near, float far);

    /** Calls {@code glCullFace}. */
    void cullFace(int face);

    /** Calls {@code glDepthFunc}. */
    void depthFunc(int function);

    /** Calls {@code glDepthMask}. */
    void depthMask(boolean write);

    /** Calls {@code glStencilFuncSeparate}. */
    void stencilFuncSeparate(int face, int function, int reference, int mask);

    /** Calls {@code glStencilOpSeparate}. */
    void stencilOpSeparate(int face, int fail, int depthFail, int pass);

    /** Calls {@code glStencilMask}. */
    void stencilMask(int mask);

    /** Calls {@code glColorMask}. */
    void colorMask(boolean red, boolean green, boolean blue, boolean alpha);

    /** Calls {@code glColorMaskiOES}. */
    void colorMaski(int buffer, boolean red, boolean green, boolean blue, boolean alpha);

    /** Calls {@code glBlendColor}. */
    void blendColor(float red, float green, float blue, float alpha);

    /** Calls {@code glBlendEquationSeparate}. */
    void blendEquationSeparate(int color, int alpha);

    /** Calls {@code glBlendFuncSeparate}. */
    void blendFuncSeparate(int sourceColor, int destinationColor, int sourceAlpha, int destinationAlpha);

    /** Calls {@code glClearColor}. */
    void clearColor(float red, float green, float blue, float alpha);

    /** Calls {@code glClearDepthf}. */
    void clearDepth(float depth);

    /** Calls {@code glClearStencil}. */
    void clearStencil(int stencil);

    /** Calls {@code glClear}. */
    void clear(int mask);

    /** Calls {@code glGenBuffers}. */
    int createBuffer();

    /** Calls {@code glDeleteBuffers}. */
    void deleteBuffer(int buffer);

    /** Calls {@code glBindBuffer}. */
    void bindBuffer(int target, int buffer);

    /** Calls {@code glBindBufferRange}. */
    void bindBufferRange(int target, int index, int buffer, int offset, int size);

    /** Calls {@code glBufferData}. */
    void bufferData(int target, int size, int usage);

    /** Calls {@code glBufferSubData}. */
    void bufferSubData(int target, int offset, byte[] bytes, int length);

    /** Calls {@code glEnableVertexAttribArray}. */
    void enableVertexAttribArray(int index);

    /** Calls {@code glDisableVertexAttribArray}. */
    void disableVertexAttribArray(int index);

    /** Calls {@code glVertexAttribPointer}. */
    void vertexAttribPointer(int index, int size, int type, boolean normalized, int stride, int offset);

    /** Calls {@code glDrawElements}. */
    void drawElements(int mode, int count, int type, int offset);

    /** {@return whether the binding has the two calls for instances} Without them each instance is a draw. */
    default boolean hasInstancing() {
        return false;
    }

    /** Calls {@code glVertexAttribDivisor}. */
    default void vertexAttribDivisor(int index, int divisor) {
        throw new UnsupportedOperationException("glVertexAttribDivisor");
    }

    /** Calls {@code glDrawElementsInstanced}. */
    default void drawElementsInstanced(int mode, int count, int type, int offset, int instances) {
        throw new UnsupportedOperationException("glDrawElementsInstanced");
    }

    /** Calls {@code glGenTextures}. */
    int createTexture();

    /** Calls {@code glDeleteTextures}. */
    void deleteTexture(int texture);

    /** Calls {@code glActiveTexture}. */
    void activeTexture(int unit);

    /** Calls {@code glBindTexture}. */
    void bindTexture(int target, int texture);

    /** Calls {@code glTexStorage2D}. */
    void texStorage2D(int target, int levels, int internalFormat, int width, int height);

    /** Calls {@code glTexSubImage2D}. */
    void texSubImage2D(int target, int level, int x, int y, int width, int height, int format, int type, byte[] bytes);

    /** Calls {@code glCompressedTexSubImage2D}. */
    void compressedTexSubImage2D(int target, int level, int x, int y, int width, int height, int format, byte[] bytes);

    /** Calls {@code glTexStorage3D}. */
    void texStorage3D(int target, int levels, int internalFormat, int width, int height, int depth);

    /** Calls {@code glTexSubImage3D} with offsets of 0. */
    void texSubImage3D(int target, int level, int width, int height, int depth, int format, int type, byte[] bytes);

    /** Calls {@code glReadPixels} from (0, 0) to the start of the pixel pack buffer. */
    void readPixelsToBuffer(int width, int height, int format, int type);

    /** Calls {@code glTexSubImage2D} from the start of the pixel unpack buffer to (0, 0) of a level. */
    void texSubImage2DFromBuffer(int target, int level, int width, int height, int format, int type);

    /** Calls {@code glGenSamplers}. */
    int createSampler();

    /** Calls {@code glDeleteSamplers}. */
    void deleteSampler(int sampler);

    /** Calls {@code glBindSampler}. */
    void bindSampler(int unit, int sampler);

    /** Calls {@code glSamplerParameteri}. */
    void samplerParameteri(int sampler, int name, int value);

    /** Calls {@code glGenFramebuffers}. */
    int createFramebuffer();

    /** Calls {@code glDeleteFramebuffers}. */
    void deleteFramebuffer(int framebuffer);

    /** Calls {@code glBindFramebuffer}. */
    void bindFramebuffer(int target, int framebuffer);

    /** Calls {@code glFramebufferTexture2D}. */
    void framebufferTexture2D(int target, int attachment, int textureTarget, int texture, int level);

    /** Calls {@code glFramebufferRenderbuffer}. */
    void framebufferRenderbuffer(int target, int attachment, int renderbufferTarget, int renderbuffer);

    /** Calls {@code glDrawBuffers}. */
    void drawBuffers(int[] attachments);

    /** Calls {@code glGenRenderbuffers}. */
    int createRenderbuffer();

    /** Calls {@code glDeleteRenderbuffers}. */
    void deleteRenderbuffer(int renderbuffer);

    /** Calls {@code glBindRenderbuffer}. */
    void bindRenderbuffer(int target, int renderbuffer);

    /** Calls {@code glRenderbufferStorageMultisample}. */
    void renderbufferStorageMultisample(int target, int samples, int internalFormat, int width, int height);

    /** {@return the first of a renderbuffer's {@code glGetInternalformativ(GL_SAMPLES)}, or 0 if there is none} */
    int maxSamples(int internalFormat);

    /** Calls {@code glCheckFramebufferStatus}. */
    int checkFramebufferStatus(int target);

    /** Calls {@code glBlitFramebuffer}. */
    void blitFramebuffer(
            int fromX0,
            int fromY0,
            int fromX1,
            int fromY1,
            int toX0,
            int toY0,
            int toX1,
            int toY1,
            int mask,
            int filter);

    /** Calls {@code glReadPixels}. */
    void readPixels(int x, int y, int width, int height, int format, int type, int[] pixels);

    /** Calls {@code glCreateShader}. */
    int createShader(int type);

    /** Calls {@code glDeleteShader}. */
    void deleteShader(int shader);

    /** Calls {@code glShaderSource}. */
    void shaderSource(int shader, String source);

    /** Calls {@code glCompileShader}. */
    void compileShader(int shader);

    /** Calls {@code glGetShaderInfoLog}. */
    String getShaderInfoLog(int shader);

    /** Calls {@code glCreateProgram}. */
    int createProgram();

    /** Calls {@code glDeleteProgram}. */
    void deleteProgram(int program);

    /** Calls {@code glAttachShader}. */
    void attachShader(int program, int shader);

    /** Calls {@code glLinkProgram}. */
    void linkProgram(int program);

    /** Calls {@code glGetProgramiv(GL_LINK_STATUS)}. */
    boolean isLinked(int program);

    /** Calls {@code glGetProgramInfoLog}. */
    String getProgramInfoLog(int program);

    /** Calls {@code glUseProgram}. */
    void useProgram(int program);

    /** Calls {@code glUniform1i(glGetUniformLocation(...))}. */
    void setSamplerUnit(int program, String uniform, int unit);
}
