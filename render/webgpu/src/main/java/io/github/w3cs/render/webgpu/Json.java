package io.github.w3cs.render.webgpu;

import com.grack.nanojson.JsonWriter;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes descriptors in the form that {@link WebGpu} takes. */
final class Json {
    private Json() {}

    static Object handle(int handle) {
        return object("$", handle);
    }

    static String json(Object... namesAndValues) {
        return json(object(namesAndValues));
    }

    static String json(Map<String, Object> object) {
        return JsonWriter.string(object);
    }

    static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }
}
