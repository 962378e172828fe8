package io.github.w3cs.inspect.wire;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeviceState;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a record by the {@link Opcode} table. */
public final class RecordFields {
    private RecordFields() {}

    /** {@return the name of an opcode, known or not} */
    public static String name(int id) {
        Opcode opcode = Opcode.find(id);
        return opcode == null ? "OPCODE_" + id : opcode.name();
    }

    /** {@return the first word of a named field, in a payload that has all the fixed fields} */
    public static int word(Opcode opcode, Blob payload, String name) {
        int at = 0;
        for (RecordField field : opcode.fields()) {
            if (field.name().equals(name)) {
                return element(payload, at, field.bytes());
            }
            at += field.bytes() * field.count();
        }
        throw new IllegalArgumentException(opcode + " has no field " + name);
    }

    /** {@return the fixed fields by name: whole numbers as numbers, and all else as a person would write it} */
    public static Map<String, Object> of(Opcode opcode, Blob payload) {
        Map<String, Object> fields = new LinkedHashMap<>();
        int at = 0;
        for (RecordField field : opcode.fields()) {
            ValueType type = field.name().equals("value") ? typeOfValue(opcode, payload, field) : field.type();
            List<Object> elements = new ArrayList<>(field.count());
            for (int i = 0; i < field.count(); i++, at += field.bytes()) {
                elements.add(value(type, element(payload, at, field.bytes())));
            }
            fields.put(field.name(), field.count() == 1 ? elements.getFirst() : elements);
        }
        if (opcode.hasTail()) {
            fields.put("tailBytes", payload.size() - at);
        }
        return fields;
    }

    private static Object value(ValueType type, int word) {
        if (type.equals(ValueType.INTEGER)) {
            return Integer.toUnsignedLong(word);
        }
        return type.equals(ValueType.SIGNED) ? (Object) word : type.format(word);
    }

    /** A setter's value has the type of the state that it sets. */
    private static ValueType typeOfValue(Opcode opcode, Blob payload, RecordField value) {
        DeviceState[] states = switch (opcode) {
            case SET_RENDER_STATE -> RenderState.values();
            case SET_TEXTURE_STAGE_STATE -> StageState.values();
            case SET_SAMPLER_STATE, SET_SHADER_SAMPLER_STATE -> SamplerState.values();
            default -> new DeviceState[0];
        };
        DeviceState state = states.length == 0 ? null : D3dValue.find(states, word(opcode, payload, "state"));
        return state == null ? value.type() : state.type();
    }

    private static int element(Blob payload, int at, int bytes) {
        int word = 0;
        for (int i = 0; i < bytes; i++) {
            word |= (payload.backingArray()[at + i] & 0xFF) << (Byte.SIZE * i);
        }
        return word;
    }
}
