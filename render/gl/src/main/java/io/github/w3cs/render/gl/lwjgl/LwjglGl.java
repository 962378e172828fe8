package io.github.w3cs.render.gl.lwjgl;

import io.github.w3cs.render.gl.Gl;
import java.nio.ByteBuffer;
import org.lwjgl.opengles.GLES;
import org.lwjgl.opengles.GLES30;
import org.lwjgl.opengles.OESDrawBuffersIndexed;

/** OpenGL ES through LWJGL. */
final class LwjglGl implements Gl {
    private final EglContext context;
    private ByteBuffer scratch = ByteBuffer.allocateDirect(0);

    LwjglGl(EglContext context) {
        this.context = context;
    }

    @Override
    public void makeCurrent() {
        context.makeCurrent();
    }

    @Override
    public boolean enableExtension(Extension extension) {
        return switch (extension) {
            case S3TC -> GLES.getCapabilities().GL_EXT_texture_compression_s3tc && !decodesAtEverySample();
            case FLOAT_FILTERING -> GLES.getCapabilities().GL_OES_texture_float_linear;
            case ANISOTROPY -> GLES.getCapabilities().GL_EXT_texture_filter_anisotropic;
            case FLOAT_TARGETS -> GLES.getCapabilities().GL_EXT_color_buffer_float;
            case FLOAT_BLENDING -> GLES.getCapabilities().GL_EXT_float_blend;
            case INDEXED_DRAW_BUFFERS -> GLES.getCapabilities().GL_OES_draw_buffers_indexed;
        };
    }

    @Override
    public Queries queries() {
        return new LwjglQueries();
    }

    @Override
    public void close() {
        context.close();
    }

    @Override
    public void enable(int capability) {
        GLES30.glEnable(capability);
    }

    @Override
    public void disable(int capability) {
        GLES30.glDisable(capability);
    }

    @Override
    public int getError() {
        return GLES30.glGetError();
    }

    @Override
    public int getInteger(int name) {
        return GLES30.glGetInteger(name);
    }

    @Override
    public void flush() {
        GLES30.glFlush();
    }

    @Override
    public void finish() {
        GLES30.glFinish();
    }

    @Override
    public void viewport(int x, int y, int width, int height) {
        GLES30.glViewport(x, y, width, height);
    }

    @Override
    public void scissor(int x, int y, int width, int height) {
        GLES30.glScissor(x, y, width, height);
    }

    @Override
    public void depthRange(float near, float far) {
        GLES30.glDepthRangef(near, far);
    }

    @Override
    public void cullFace(int face) {
        GLES30.glCullFace(face);
    }

    @Override
    public void depthFunc(int function) {
        GLES30.glDepthFunc(function);
    }

    @Override
    public void depthMask(boolean write) {
        GLES30.glDepthMask(write);
    }

    @Override
    public void stencilFuncSeparate(int face, int function, int reference, int mask) {
        GLES30.glStencilFuncSeparate(face, function, reference, mask);
    }

    @Override
    public void stencilOpSeparate(int face, int fail, int depthFail, int pass) {
        GLES30.glStencilOpSeparate(face, fail, depthFail, pass);
    }

    @Override
    public void stencilMask(int mask) {
        GLES30.glStencilMask(mask);
    }

    @Override
    public void colorMask(boolean red, boolean green, boolean blue, boolean alpha) {
        GLES30.glColorMask(red, green, blue, alpha);
    }

    @Override
    public void colorMaski(int buffer, boolean red, boolean green, boolean blue, boolean alpha) {
        OESDrawBuffersIndexed.glColorMaskiOES(buffer, red, green, blue, alpha);
    }

    @Override
    public void blendColor(float red, float green, float blue, float alpha) {
        GLES30.glBlendColor(red, green, blue, alpha);
    }

    @Override
    public void blendEquationSeparate(int color, int alpha) {
        GLES30.glBlendEquationSeparate(color, alpha);
    }

    @Override
    public void blendFuncSeparate(int sourceColor, int destinationColor, int sourceAlpha, int destinationAlpha) {
        GLES30.glBlendFuncSeparate(sourceColor, destinationColor, sourceAlpha, destinationAlpha);
    }

    @Override
    public void clearColor(float red, float green, float blue, float alpha) {
        GLES30.glClearColor(red, green, blue, alpha);
    }

    @Override
    public void clearDepth(float depth) {
        GLES30.glClearDepthf(depth);
    }

    @Override
    public void clearStencil(int stencil) {
        GLES30.glClearStencil(stencil);
    }

    @Override
    public void clear(int mask) {
        GLES30.glClear(mask);
    }

    @Override
    public int createBuffer() {
        return GLES30.glGenBuffers();
    }

    @Override
    public void deleteBuffer(int buffer) {
        GLES30.glDeleteBuffers(buffer);
    }

    @Override
    public void bindBuffer(int target, int buffer) {
        GLES30.glBindBuffer(target, buffer);
    }

    @Override
    public void bindBufferRange(int target, int index, int buffer, int offset, int size) {
        GLES30.glBindBufferRange(target, index, buffer, offset, size);
    }

    @Override
    public void bufferData(int target, int size, int usage) {
        GLES30.glBufferData(target, size, usage);
    }

    @Override
    public void bufferSubData(int target, int offset, byte[] bytes, int length) {
        GLES30.glBufferSubData(target, offset, direct(bytes, length));
    }

    @Override
    public void enableVertexAttribArray(int index) {
        GLES30.glEnableVertexAttribArray(index);
    }

    @Override
    public void disableVertexAttribArray(int index) {
        GLES30.glDisableVertexAttribArray(index);
    }

    @Override
    public void vertexAttribPointer(int index, int size, int type, boolean normalized, int stride, int offset) {
        GLES30.glVertexAttribPointer(index, size, type, normalized, stride, offset);
    }

    @Override
    public void drawElements(int mode, int count, int type, int offset) {
        GLES30.glDrawElements(mode, count, type, offset);
    }

    @Override
    public boolean hasInstancing() {
        return true;
    }

    @Override
    public void vertexAttribDivisor(int index, int divisor) {
        GLES30.glVertexAttribDivisor(index, divisor);
    }

    @Override
    public void drawElementsInstanced(int mode, int count, int type, int offset, int instances) {
        GLES30.glDrawElementsInstanced(mode, count, type, offset, instances);
    }

    @Override
    public int createTexture() {
        return GLES30.glGenTextures();
    }

    @Override
    public void deleteTexture(int texture) {
        GLES30.glDeleteTextures(texture);
    }

    @Override
    public void activeTexture(int unit) {
        GLES30.glActiveTexture(unit);
    }

    @Override
    public void bindTexture(int target, int texture) {
        GLES30.glBindTexture(target, texture);
    }

    @Override
    public void texStorage2D(int target, int levels, int internalFormat, int width, int height) {
        GLES30.glTexStorage2D(target, levels, internalFormat, width, height);
    }

    @Override
    public void texSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, int type, byte[] bytes) {
        GLES30.glTexSubImage2D(target, level, x, y, width, height, format, type, direct(bytes, bytes.length));
    }

    @Override
    public void compressedTexSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, byte[] bytes) {
        GLES30.glCompressedTexSubImage2D(target, level, x, y, width, height, format, direct(bytes, bytes.length));
    }

    @Override
    public void texStorage3D(int target, int levels, int internalFormat, int width, int height, int depth) {
        GLES30.glTexStorage3D(target, levels, internalFormat, width, height, depth);
    }

    @Override
    public void texSubImage3D(
            int target, int level, int width, int height, int depth, int format, int type, byte[] bytes) {
        GLES30.glTexSubImage3D(target, level, 0, 0, 0, width, height, depth, format, type, direct(bytes, bytes.length));
    }

    @Override
    public void readPixelsToBuffer(int width, int height, int format, int type) {
        GLES30.glReadPixels(0, 0, width, height, format, type, 0L);
    }

    @Override
    public void texSubImage2DFromBuffer(int target, int level, int width, int height, int format, int type) {
        GLES30.glTexSubImage2D(target, level, 0, 0, width, height, format, type, 0L);
    }

    @Override
    public int createSampler() {
        return GLES30.glGenSamplers();
    }

    @Override
    public void deleteSampler(int sampler) {
        GLES30.glDeleteSamplers(sampler);
    }

    @Override
    public void bindSampler(int unit, int sampler) {
        GLES30.glBindSampler(unit, sampler);
    }

    @Override
    public void samplerParameteri(int sampler, int name, int value) {
        GLES30.glSamplerParameteri(sampler, name, value);
    }

    @Override
    public int createFramebuffer() {
        return GLES30.glGenFramebuffers();
    }

    @Override
    public void deleteFramebuffer(int framebuffer) {
        GLES30.glDeleteFramebuffers(framebuffer);
    }

    @Override
    public void bindFramebuffer(int target, int framebuffer) {
        GLES30.glBindFramebuffer(target, framebuffer);
    }

    @Override
    public void framebufferTexture2D(int target, int attachment, int textureTarget, int texture, int level) {
        GLES30.glFramebufferTexture2D(target, attachment, textureTarget, texture, level);
    }

    @Override
    public void framebufferRenderbuffer(int target, int attachment, int renderbufferTarget, int renderbuffer) {
        GLES30.glFramebufferRenderbuffer(target, attachment, renderbufferTarget, renderbuffer);
    }

    @Override
    public void drawBuffers(int[] attachments) {
        GLES30.glDrawBuffers(attachments);
    }

    @Override
    public int createRenderbuffer() {
        return GLES30.glGenRenderbuffers();
    }

    @Override
    public void deleteRenderbuffer(int renderbuffer) {
        GLES30.glDeleteRenderbuffers(renderbuffer);
    }

    @Override
    public void bindRenderbuffer(int target, int renderbuffer) {
        GLES30.glBindRenderbuffer(target, renderbuffer);
    }

    @Override
    public void renderbufferStorageMultisample(int target, int samples, int internalFormat, int width, int height) {
        GLES30.glRenderbufferStorageMultisample(target, samples, internalFormat, width, height);
    }

    @Override
    public int maxSamples(int internalFormat) {
        int[] most = {0};
        GLES30.glGetInternalformativ(GLES30.GL_RENDERBUFFER, internalFormat, GLES30.GL_SAMPLES, most);
        return most[0];
    }

    @Override
    public int checkFramebufferStatus(int target) {
        return GLES30.glCheckFramebufferStatus(target);
    }

    @Override
    public void blitFramebuffer(
            int fromX0,
            int fromY0,
            int fromX1,
            int fromY1,
            int toX0,
            int toY0,
            int toX1,
            int toY1,
            int mask,
            int filter) {
        GLES30.glBlitFramebuffer(fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1, mask, filter);
    }

    @Override
    public void readPixels(int x, int y, int width, int height, int format, int type, int[] pixels) {
        GLES30.glReadPixels(x, y, width, height, format, type, pixels);
    }

    @Override
    public int createShader(int type) {
        return GLES30.glCreateShader(type);
    }

    @Override
    public void deleteShader(int shader) {
        GLES30.glDeleteShader(shader);
    }

    @Override
    public void shaderSource(int shader, String source) {
        GLES30.glShaderSource(shader, source);
    }

    @Override
    public void compileShader(int shader) {
        GLES30.glCompileShader(shader);
    }

    @Override
    public String getShaderInfoLog(int shader) {
        return GLES30.glGetShaderInfoLog(shader);
    }

    @Override
    public int createProgram() {
        return GLES30.glCreateProgram();
    }

    @Override
    public void deleteProgram(int program) {
        GLES30.glDeleteProgram(program);
    }

    @Override
    public void attachShader(int program, int shader) {
        GLES30.glAttachShader(program, shader);
    }

    @Override
    public void linkProgram(int program) {
        GLES30.glLinkProgram(program);
    }

    @Override
    public boolean isLinked(int program) {
        return GLES30.glGetProgrami(program, GLES30.GL_LINK_STATUS) != 0;
    }

    @Override
    public String getProgramInfoLog(int program) {
        return GLES30.glGetProgramInfoLog(program);
    }

    @Override
    public void useProgram(int program) {
        GLES30.glUseProgram(program);
    }

    @Override
    public void setSamplerUnit(int program, String uniform, int unit) {
        GLES30.glUniform1i(GLES30.glGetUniformLocation(program, uniform), unit);
    }

    /** Mesa's CPU rasterizers draw a frame in three quarters of the time from textures that are decoded once. */
    private static boolean decodesAtEverySample() {
        String renderer = String.valueOf(GLES30.glGetString(GLES30.GL_RENDERER));
        return renderer.startsWith("llvmpipe") || renderer.startsWith("softpipe");
    }

    private ByteBuffer direct(byte[] bytes, int length) {
        if (scratch.capacity() < length) {
            scratch = ByteBuffer.allocateDirect(Math.max(length, scratch.capacity() + scratch.capacity() / 2));
        }
        return scratch.clear().put(bytes, 0, length).flip();
    }
}
