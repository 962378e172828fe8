package io.github.w3cs.render.webgpu;

import com.grack.nanojson.JsonObject;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A device in Chromium. Calls are sent when one needs an answer. */
final class RemoteWebGpu implements WebGpu {
    private final Chromium chromium;
    private final String id = UUID.randomUUID().toString();
    private final List<List<Object>> calls = new ArrayList<>();
    private String error;

    RemoteWebGpu(Chromium chromium) {
        this.chromium = chromium;
    }

    @Override
    public int limit(String name) {
        return ask("limit", name).getInt("result");
    }

    @Override
    public boolean hasFeature(String name) {
        return ask("hasFeature", name).getBoolean("result");
    }

    @Override
    public void create(int handle, String descriptor) {
        tell("create", handle, descriptor);
    }

    @Override
    public void release(int handle) {
        tell("release", handle);
    }

    @Override
    public void writeBuffer(int buffer, int offset, byte[] bytes, int length) {
        tell("writeBuffer", buffer, offset, base64(Arrays.copyOf(bytes, length)));
    }

    @Override
    public void writeTexture(String descriptor, byte[] bytes) {
        tell("writeTexture", descriptor, base64(bytes));
    }

    @Override
    public void renderPass(String descriptor, double[] commands) {
        tell("renderPass", descriptor, commands);
    }

    @Override
    public void present(int texture) {
        tell("present", texture);
    }

    @Override
    public String error() {
        return error;
    }

    @Override
    public void copyTexture(String descriptor) {
        tell("copyTexture", descriptor);
    }

    @Override
    public boolean canWait() {
        return true;
    }

    @Override
    public boolean anyPassed(int querySet) {
        return ask("anyPassed", querySet).getBoolean("result");
    }

    @Override
    public void finish() {
        ask("finish");
    }

    @Override
    public void read(int texture, int[] words) {
        byte[] bytes = Base64.getDecoder().decode(ask("read", texture).getString("result"));
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
    }

    @Override
    public void close() {
        ask("close");
    }

    private void tell(String method, Object... arguments) {
        calls.add(List.of(id, method, List.of(arguments)));
    }

    private JsonObject ask(String method, Object... arguments) {
        tell(method, arguments);
        JsonObject answer = chromium.run(calls);
        calls.clear();
        if (answer.has("thrown")) {
            throw new IllegalStateException(answer.getString("thrown"));
        }
        error = answer.getString("error");
        return answer;
    }

    private static Map<String, String> base64(byte[] bytes) {
        return Map.of("base64", Base64.getEncoder().encodeToString(bytes));
    }
}
