package io.github.w3cs.viewer.browser;

import io.github.w3cs.render.gl.Gl;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.ArrayBufferView;
import org.teavm.jso.typedarrays.Float32Array;
import org.teavm.jso.typedarrays.Int32Array;
import org.teavm.jso.typedarrays.Uint16Array;
import org.teavm.jso.typedarrays.Uint8Array;
import org.teavm.jso.webgl.WebGL2RenderingContext;

/** The GL executor's binding to WebGL2, whose objects it numbers. */
public final class WebGl implements Gl {
    private final WebGL2RenderingContext gl;
    private final List<@Nullable JSObject> objects = new ArrayList<>();
    private final Deque<Integer> freeNames = new ArrayDeque<>();

    public WebGl(WebGL2RenderingContext gl) {
        this.gl = gl;
        objects.add(null); // GL's name 0
    }

    private int add(JSObject object) {
        if (freeNames.isEmpty()) {
            objects.add(object);
            return objects.size() - 1;
        }
        objects.set(freeNames.element(), object);
        return freeNames.remove();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the call that takes it knows its type
    private <T extends JSObject> @Nullable T object(int name) {
        return (T) objects.get(name);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    private <T extends JSObject> @Nullable T remove(int name) {
        T object = object(name);
        objects.set(name, null);
        freeNames.add(name);
        return object;
    }

    @JSBody(
            params = {"gl", "w", "h", "format", "type"},
            script = "gl.readPixels(0, 0, w, h, format, type, 0);")
    private static native void readPixelsToBuffer(JSObject gl, int w, int h, int format, int type);

    @JSBody(
            params = {"gl", "target", "level", "w", "h", "format", "type"},
            script = "gl.texSubImage2D(target, level, 0, 0, w, h, format, type, 0);")
    private static native void texSubImage2DFromBuffer(
            JSObject gl, int target, int level, int w, int h, int format, int type);

    @JSBody(
            params = {"gl", "i", "r", "g", "b", "a"},
            script = "gl.getExtension('OES_draw_buffers_indexed').colorMaskiOES(i, r, g, b, a);")
    private static native void colorMaski(JSObject gl, int i, boolean r, boolean g, boolean b, boolean a);

    @JSBody(
            params = {"gl", "format"},
            script = "return (gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES) || [])[0] || 0;")
    private static native int maxSamples(JSObject gl, int format);

    /** WebGL wants an array of the texels' own type. */
    private static ArrayBufferView typed(int type, Uint8Array view) {
        return switch (type) {
            case WebGL2RenderingContext.FLOAT -> new Float32Array(view.getBuffer());
            case WebGL2RenderingContext.HALF_FLOAT -> new Uint16Array(view.getBuffer());
            default -> view;
        };
    }

    @Override
    public void makeCurrent() {}

    @Override
    public boolean enableExtension(Extension extension) {
        return gl.getExtension(
                        switch (extension) {
                            case S3TC -> "WEBGL_compressed_texture_s3tc";
                            case FLOAT_FILTERING -> "OES_texture_float_linear";
                            case ANISOTROPY -> "EXT_texture_filter_anisotropic";
                            case FLOAT_TARGETS -> "EXT_color_buffer_float";
                            case FLOAT_BLENDING -> "EXT_float_blend";
                            case INDEXED_DRAW_BUFFERS -> "OES_draw_buffers_indexed";
                        })
                != null;
    }

    @Override
    public @Nullable Queries queries() {
        return null;
    }

    @Override
    public void close() {}

    @Override
    public void enable(int capability) {
        gl.enable(capability);
    }

    @Override
    public void disable(int capability) {
        gl.disable(capability);
    }

    @Override
    public int getError() {
        return gl.getError();
    }

    @Override
    public int getInteger(int name) {
        return gl.getParameteri(name);
    }

    @Override
    public void flush() {
        gl.flush();
    }

    @Override
    public void finish() {
        gl.finish();
    }

    @Override
    public void viewport(int x, int y, int width, int height) {
        gl.viewport(x, y, width, height);
    }

    @Override
    public void scissor(int x, int y, int width, int height) {
        gl.scissor(x, y, width, height);
    }

    @Override
    public void depthRange(float near, float far) {
        gl.depthRange(near, far);
    }

    @Override
    public void cullFace(int face) {
        gl.cullFace(face);
    }

    @Override
    public void depthFunc(int function) {
        gl.depthFunc(function);
    }

    @Override
    public void depthMask(boolean write) {
        gl.depthMask(write);
    }

    @Override
    public void stencilFuncSeparate(int face, int function, int reference, int mask) {
        gl.stencilFuncSeparate(face, function, reference, mask);
    }

    @Override
    public void stencilOpSeparate(int face, int fail, int depthFail, int pass) {
        gl.stencilOpSeparate(face, fail, depthFail, pass);
    }

    @Override
    public void stencilMask(int mask) {
        gl.stencilMask(mask);
    }

    @Override
    public void colorMask(boolean red, boolean green, boolean blue, boolean alpha) {
        gl.colorMask(red, green, blue, alpha);
    }

    @Override
    public void colorMaski(int buffer, boolean red, boolean green, boolean blue, boolean alpha) {
        colorMaski(gl, buffer, red, green, blue, alpha);
    }

    @Override
    public void blendColor(float red, float green, float blue, float alpha) {
        gl.blendColor(red, green, blue, alpha);
    }

    @Override
    public void blendEquationSeparate(int color, int alpha) {
        gl.blendEquationSeparate(color, alpha);
    }

    @Override
    public void blendFuncSeparate(int sourceColor, int destinationColor, int sourceAlpha, int destinationAlpha) {
        gl.blendFuncSeparate(sourceColor, destinationColor, sourceAlpha, destinationAlpha);
    }

    @Override
    public void clearColor(float red, float green, float blue, float alpha) {
        gl.clearColor(red, green, blue, alpha);
    }

    @Override
    public void clearDepth(float depth) {
        gl.clearDepth(depth);
    }

    @Override
    public void clearStencil(int stencil) {
        gl.clearStencil(stencil);
    }

    @Override
    public void clear(int mask) {
        gl.clear(mask);
    }

    @Override
    public int createBuffer() {
        return add(gl.createBuffer());
    }

    @Override
    public void deleteBuffer(int buffer) {
        gl.deleteBuffer(remove(buffer));
    }

    @Override
    public void bindBuffer(int target, int buffer) {
        gl.bindBuffer(target, object(buffer));
    }

    @Override
    public void bindBufferRange(int target, int index, int buffer, int offset, int size) {
        gl.bindBufferRange(target, index, object(buffer), offset, size);
    }

    @Override
    public void bufferData(int target, int size, int usage) {
        gl.bufferData(target, size, usage);
    }

    @Override
    public void bufferSubData(int target, int offset, byte[] bytes, int length) {
        gl.bufferSubData(target, offset, JsBytes.copyOf(bytes, 0, length));
    }

    @Override
    public void enableVertexAttribArray(int index) {
        gl.enableVertexAttribArray(index);
    }

    @Override
    public void disableVertexAttribArray(int index) {
        gl.disableVertexAttribArray(index);
    }

    @Override
    public void vertexAttribPointer(int index, int size, int type, boolean normalized, int stride, int offset) {
        gl.vertexAttribPointer(index, size, type, normalized, stride, offset);
    }

    @Override
    public void drawElements(int mode, int count, int type, int offset) {
        gl.drawElements(mode, count, type, offset);
    }

    @Override
    public boolean hasInstancing() {
        return true;
    }

    @Override
    public void vertexAttribDivisor(int index, int divisor) {
        gl.vertexAttribDivisor(index, divisor);
    }

    @Override
    public void drawElementsInstanced(int mode, int count, int type, int offset, int instances) {
        gl.drawElementsInstanced(mode, count, type, offset, instances);
    }

    @Override
    public int createTexture() {
        return add(gl.createTexture());
    }

    @Override
    public void deleteTexture(int texture) {
        gl.deleteTexture(remove(texture));
    }

    @Override
    public void activeTexture(int unit) {
        gl.activeTexture(unit);
    }

    @Override
    public void bindTexture(int target, int texture) {
        gl.bindTexture(target, object(texture));
    }

    @Override
    public void texStorage2D(int target, int levels, int internalFormat, int width, int height) {
        gl.texStorage2D(target, levels, internalFormat, width, height);
    }

    @Override
    public void texSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, int type, byte[] bytes) {
        gl.texSubImage2D(target, level, x, y, width, height, format, type, typed(type, JsBytes.copyOf(bytes)));
    }

    @Override
    public void compressedTexSubImage2D(
            int target, int level, int x, int y, int width, int height, int format, byte[] bytes) {
        gl.compressedTexSubImage2D(target, level, x, y, width, height, format, JsBytes.copyOf(bytes));
    }

    @Override
    public void texStorage3D(int target, int levels, int internalFormat, int width, int height, int depth) {
        gl.texStorage3D(target, levels, internalFormat, width, height, depth);
    }

    @Override
    public void texSubImage3D(
            int target, int level, int width, int height, int depth, int format, int type, byte[] bytes) {
        gl.texSubImage3D(
                target, level, 0, 0, 0, width, height, depth, format, type, typed(type, JsBytes.copyOf(bytes)));
    }

    @Override
    public void readPixelsToBuffer(int width, int height, int format, int type) {
        readPixelsToBuffer(gl, width, height, format, type);
    }

    @Override
    public void texSubImage2DFromBuffer(int target, int level, int width, int height, int format, int type) {
        texSubImage2DFromBuffer(gl, target, level, width, height, format, type);
    }

    @Override
    public int createSampler() {
        return add(gl.createSampler());
    }

    @Override
    public void deleteSampler(int sampler) {
        gl.deleteSampler(remove(sampler));
    }

    @Override
    public void bindSampler(int unit, int sampler) {
        gl.bindSampler(unit, object(sampler));
    }

    @Override
    public void samplerParameteri(int sampler, int name, int value) {
        gl.samplerParameteri(object(sampler), name, value);
    }

    @Override
    public int createFramebuffer() {
        return add(gl.createFramebuffer());
    }

    @Override
    public void deleteFramebuffer(int framebuffer) {
        gl.deleteFramebuffer(remove(framebuffer));
    }

    @Override
    public void bindFramebuffer(int target, int framebuffer) {
        gl.bindFramebuffer(target, object(framebuffer));
    }

    @Override
    public void framebufferTexture2D(int target, int attachment, int textureTarget, int texture, int level) {
        gl.framebufferTexture2D(target, attachment, textureTarget, object(texture), level);
    }

    @Override
    public void framebufferRenderbuffer(int target, int attachment, int renderbufferTarget, int renderbuffer) {
        gl.framebufferRenderbuffer(target, attachment, renderbufferTarget, object(renderbuffer));
    }

    @Override
    public void drawBuffers(int[] attachments) {
        gl.drawBuffers(attachments);
    }

    @Override
    public int createRenderbuffer() {
        return add(gl.createRenderbuffer());
    }

    @Override
    public void deleteRenderbuffer(int renderbuffer) {
        gl.deleteRenderbuffer(remove(renderbuffer));
    }

    @Override
    public void bindRenderbuffer(int target, int renderbuffer) {
        gl.bindRenderbuffer(target, object(renderbuffer));
    }

    @Override
    public void renderbufferStorageMultisample(int target, int samples, int internalFormat, int width, int height) {
        gl.renderbufferStorageMultisample(target, samples, internalFormat, width, height);
    }

    @Override
    public int maxSamples(int internalFormat) {
        return maxSamples(gl, internalFormat);
    }

    @Override
    public int checkFramebufferStatus(int target) {
        return gl.checkFramebufferStatus(target);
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
        gl.blitFramebuffer(fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1, mask, filter);
    }

    @Override
    public void readPixels(int x, int y, int width, int height, int format, int type, int[] pixels) {
        Uint8Array read = new Uint8Array(Integer.BYTES * pixels.length);
        gl.readPixels(x, y, width, height, format, type, typed(type, read));
        System.arraycopy(new Int32Array(read.getBuffer()).copyToJavaArray(), 0, pixels, 0, pixels.length);
    }

    @Override
    public int createShader(int type) {
        return add(gl.createShader(type));
    }

    @Override
    public void deleteShader(int shader) {
        gl.deleteShader(remove(shader));
    }

    @Override
    public void shaderSource(int shader, String source) {
        gl.shaderSource(object(shader), source);
    }

    @Override
    public void compileShader(int shader) {
        gl.compileShader(object(shader));
    }

    @Override
    public String getShaderInfoLog(int shader) {
        return gl.getShaderInfoLog(object(shader));
    }

    @Override
    public int createProgram() {
        return add(gl.createProgram());
    }

    @Override
    public void deleteProgram(int program) {
        gl.deleteProgram(remove(program));
    }

    @Override
    public void attachShader(int program, int shader) {
        gl.attachShader(object(program), object(shader));
    }

    @Override
    public void linkProgram(int program) {
        gl.linkProgram(object(program));
    }

    @Override
    public boolean isLinked(int program) {
        return gl.getProgramParameterb(object(program), WebGL2RenderingContext.LINK_STATUS);
    }

    @Override
    public String getProgramInfoLog(int program) {
        return gl.getProgramInfoLog(object(program));
    }

    @Override
    public void useProgram(int program) {
        gl.useProgram(object(program));
    }

    @Override
    public void setSamplerUnit(int program, String uniform, int unit) {
        gl.uniform1i(gl.getUniformLocation(object(program), uniform), unit);
    }
}
