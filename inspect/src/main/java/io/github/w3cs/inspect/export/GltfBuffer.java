package io.github.w3cs.inspect.export;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;

/** The numbers of a glTF file, with an accessor and a view for each array. */
final class GltfBuffer {
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;
    private static final int ARRAY_BUFFER = 34962;
    private static final int ELEMENT_ARRAY_BUFFER = 34963;

    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private final JsonArray views = new JsonArray();
    private final JsonArray accessors = new JsonArray();

    /** Returns the accessor of some vectors. The format has no NaN or infinity, so those become 0. */
    int vectors(float[] values, int components) {
        ByteBuffer bytes = words(values.length);
        List<Float> least = new ArrayList<>(Collections.nCopies(components, Float.MAX_VALUE));
        List<Float> most = new ArrayList<>(Collections.nCopies(components, -Float.MAX_VALUE));
        for (int i = 0; i < values.length; i++) {
            float value = Float.isFinite(values[i]) ? values[i] : 0;
            bytes.putFloat(value);
            least.set(i % components, Math.min(value, least.get(i % components)));
            most.set(i % components, Math.max(value, most.get(i % components)));
        }
        JsonObject accessor = accessor(bytes, ARRAY_BUFFER, FLOAT, values.length / components, "VEC" + components);
        accessor.put("min", least);
        accessor.put("max", most);
        return accessors.size() - 1;
    }

    int indices(int[] values) {
        ByteBuffer bytes = words(values.length);
        Arrays.stream(values).forEach(bytes::putInt);
        accessor(bytes, ELEMENT_ARRAY_BUFFER, UNSIGNED_INT, values.length, "SCALAR");
        return accessors.size() - 1;
    }

    void addTo(JsonObject file) {
        String uri =
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(content.toByteArray());
        file.put("accessors", accessors);
        file.put("bufferViews", views);
        file.put(
                "buffers",
                List.of(JsonObject.builder()
                        .value("byteLength", content.size())
                        .value("uri", uri)
                        .done()));
    }

    private static ByteBuffer words(int count) {
        return ByteBuffer.wrap(new byte[Integer.BYTES * count]).order(ByteOrder.LITTLE_ENDIAN);
    }

    private JsonObject accessor(ByteBuffer bytes, int target, int componentType, int count, String type) {
        JsonObject accessor = JsonObject.builder()
                .value("bufferView", views.size())
                .value("componentType", componentType)
                .value("count", count)
                .value("type", type)
                .done();
        views.add(JsonObject.builder()
                .value("buffer", 0)
                .value("byteOffset", content.size())
                .value("byteLength", bytes.capacity())
                .value("target", target)
                .done());
        content.write(bytes.array(), bytes.arrayOffset(), bytes.capacity());
        accessors.add(accessor);
        return accessor;
    }
}
