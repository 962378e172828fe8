package io.github.w3cs.viewer.browser;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.webgpu.WebGpu;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Float64Array;
import org.teavm.jso.typedarrays.Uint8Array;

/** The WebGPU executor's binding to its JavaScript half. */
public final class PageWebGpu implements WebGpu {
    private final Script script;

    /** The class in {@code webgpu.js}. */
    public interface Script extends JSObject {
        int limit(String name);

        boolean hasFeature(String name);

        void create(int handle, String descriptor);

        void release(int handle);

        void writeBuffer(int buffer, int offset, Uint8Array bytes);

        void writeTexture(String descriptor, Uint8Array bytes);

        void renderPass(String descriptor, Float64Array commands);

        void copyTexture(String descriptor);

        void present(int texture);

        @Nullable
        String error();

        void close();
    }

    public PageWebGpu(Script script) {
        this.script = script;
    }

    @Override
    public int limit(String name) {
        return script.limit(name);
    }

    @Override
    public boolean hasFeature(String name) {
        return script.hasFeature(name);
    }

    @Override
    public void create(int handle, String descriptor) {
        script.create(handle, descriptor);
    }

    @Override
    public void release(int handle) {
        script.release(handle);
    }

    @Override
    public void writeBuffer(int buffer, int offset, byte[] bytes, int length) {
        script.writeBuffer(buffer, offset, JsBytes.copyOf(bytes, 0, length));
    }

    @Override
    public void writeTexture(String descriptor, byte[] bytes) {
        script.writeTexture(descriptor, JsBytes.copyOf(bytes));
    }

    @Override
    public void renderPass(String descriptor, double[] commands) {
        script.renderPass(descriptor, Float64Array.copyFromJavaArray(commands));
    }

    @Override
    public void copyTexture(String descriptor) {
        script.copyTexture(descriptor);
    }

    @Override
    public void present(int texture) {
        script.present(texture);
    }

    @Override
    public @Nullable String error() {
        return script.error();
    }

    @Override
    public boolean canWait() {
        return false;
    }

    @Override
    public boolean anyPassed(int querySet) {
        throw cannotWait();
    }

    @Override
    public void finish() {
        throw cannotWait();
    }

    @Override
    public void read(int texture, int[] words) {
        throw cannotWait();
    }

    @Override
    public void close() {
        script.close();
    }

    private static RenderException cannotWait() {
        return new RenderException(Reason.UNSUPPORTED, "a page cannot wait for WebGPU");
    }
}
