package io.github.w3cs.fast.transport;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.Control;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** HELLO as JSON. */
final class HelloJson {
    private HelloJson() {}

    static String write(Control.Hello hello) {
        JsonObject json = new JsonObject();
        json.put("producer", hello.producer());
        json.put("protocol", hello.protocol());
        if (hello.form() == Form.WIRE) {
            json.put("form", "wire");
        }
        if (hello.width() != 0) {
            json.put("width", hello.width());
            json.put("height", hello.height());
        }
        if (!hello.capabilities().isEmpty()) {
            json.put("capabilities", new JsonArray(new TreeSet<>(hello.capabilities())));
        }
        JsonObject limits = new JsonObject();
        for (Limit limit : Limit.values()) {
            if (hello.limits().get(limit) != limit.baseline()) {
                limits.put(limit.key(), hello.limits().get(limit));
            }
        }
        if (!limits.isEmpty()) {
            json.put("limits", limits);
        }
        return JsonWriter.string(json);
    }

    static Control.Hello read(String text) throws W3csException {
        JsonObject json;
        try {
            json = JsonParser.object().from(text);
        } catch (JsonParserException e) {
            throw new W3csException(Rule.HELLO, "HELLO is not a JSON object: " + e.getMessage());
        }
        String form = get(json, "form", String.class, "capture");
        if (!form.equals("capture") && !form.equals("wire")) {
            throw malformed("form");
        }
        boolean sized = json.has("width") || json.has("height");
        return new Control.Hello(
                get(json, "producer", String.class, ""),
                number(json, "protocol", 0xFF),
                form.equals("wire") ? Form.WIRE : Form.CAPTURE,
                sized ? number(json, "width", Frame.MAX_SIZE) : 0,
                sized ? number(json, "height", Frame.MAX_SIZE) : 0,
                capabilities(get(json, "capabilities", JsonArray.class, new JsonArray())),
                limits(get(json, "limits", JsonObject.class, new JsonObject())));
    }

    private static Set<String> capabilities(JsonArray list) throws W3csException {
        Set<String> keys = new HashSet<>();
        for (Object item : list) {
            if (!(item instanceof String key)) {
                throw malformed("capabilities");
            }
            keys.add(key);
        }
        return keys;
    }

    private static Limits limits(JsonObject json) throws W3csException {
        Limits limits = Limits.BASELINE;
        for (Limit limit : Limit.values()) {
            if (json.has(limit.key())) {
                limits = limits.with(limit, number(json, limit.key(), Limits.MAX_VALUE));
            }
        }
        return limits;
    }

    private static int number(JsonObject json, String key, int highest) throws W3csException {
        double value = get(json, key, Number.class, 0).doubleValue();
        if (value < 1 || value > highest || value != Math.floor(value)) {
            throw new W3csException(Rule.HELLO, "HELLO's \"" + key + "\" must be a whole number from 1 to " + highest);
        }
        return (int) value;
    }

    private static <T> T get(JsonObject json, String key, Class<T> type, T absent) throws W3csException {
        Object value = json.has(key) ? json.get(key) : absent;
        if (value == null || !type.isInstance(value)) {
            throw malformed(key);
        }
        return type.cast(value);
    }

    private static W3csException malformed(String key) {
        return new W3csException(Rule.HELLO, "HELLO's \"" + key + "\" has a value that it cannot have");
    }
}
