package io.github.w3cs.reference.transport;

import static io.github.w3cs.reference.transport.Checks.require;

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
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The JSON of a HELLO: rule 10.1. */
public final class Hellos {
    private static final int LARGEST_PROTOCOL = 255;

    private Hellos() {}

    /** {@return what a plain payload says} */
    public static Control.Hello read(byte[] payload) throws W3csException {
        require(
                payload.length <= Control.Hello.MAX_BYTES,
                Rule.HELLO,
                "a HELLO of " + payload.length + " bytes is too long");
        JsonObject json;
        try {
            json = JsonParser.object()
                    .from(StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(payload))
                            .toString());
        } catch (CharacterCodingException | JsonParserException e) {
            throw new W3csException(Rule.HELLO, "the HELLO is not a JSON object in UTF-8");
        }
        int protocol = integer(json, "protocol", LARGEST_PROTOCOL);
        String producer = optional(json, "producer", String.class, "");
        Form form = switch (optional(json, "form", String.class, "capture")) {
            case "capture" -> Form.CAPTURE;
            case "wire" -> Form.WIRE;
            default -> throw malformed("form");
        };
        boolean hasSize = json.containsKey("width") || json.containsKey("height");
        int width = hasSize ? integer(json, "width", Frame.MAX_SIZE) : 0;
        int height = hasSize ? integer(json, "height", Frame.MAX_SIZE) : 0;

        Set<String> capabilities = new HashSet<>();
        for (Object capability : optional(json, "capabilities", JsonArray.class, new JsonArray())) {
            if (!(capability instanceof String key)) {
                throw malformed("capabilities");
            }
            capabilities.add(key);
        }
        JsonObject stated = optional(json, "limits", JsonObject.class, new JsonObject());
        Limits limits = Limits.BASELINE;
        for (Limit limit : Limit.values()) {
            if (stated.containsKey(limit.key())) {
                limits = limits.with(limit, integer(stated, limit.key(), Limits.MAX_VALUE));
            }
        }
        return new Control.Hello(producer, protocol, form, width, height, capabilities, limits);
    }

    /** {@return the payload that says this, without the limits that have their baselines} */
    public static byte[] write(Control.Hello hello) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("producer", hello.producer());
        json.put("protocol", hello.protocol());
        json.put("form", hello.form().name().toLowerCase(Locale.ROOT));
        if (hello.width() != 0) {
            json.put("width", hello.width());
            json.put("height", hello.height());
        }
        json.put("capabilities", hello.capabilities().stream().sorted().toList());
        Map<String, Object> limits = new LinkedHashMap<>();
        for (Limit limit : Limit.values()) {
            if (hello.limits().get(limit) != limit.baseline()) {
                limits.put(limit.key(), hello.limits().get(limit));
            }
        }
        json.put("limits", limits);
        return JsonWriter.string(json).getBytes(StandardCharsets.UTF_8);
    }

    private static int integer(JsonObject json, String key, int largest) throws W3csException {
        double number = optional(json, key, Number.class, 0).doubleValue();
        if (number < 1 || number > largest || number != Math.rint(number)) {
            throw malformed(key);
        }
        return (int) number;
    }

    private static <T> T optional(JsonObject json, String key, Class<T> type, T ifAbsent) throws W3csException {
        Object value = json.getOrDefault(key, ifAbsent);
        if (value == null || !type.isInstance(value)) {
            throw malformed(key);
        }
        return type.cast(value);
    }

    private static W3csException malformed(String key) {
        return new W3csException(Rule.HELLO, "the HELLO has no valid \"" + key + "\"");
    }
}
