package io.github.w3cs.inspect.wire;

import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import java.util.EnumMap;
import java.util.Map;

/** What a record's bytes are spent on. It goes by the names in the opcode table, so a new opcode needs no entry here. */
public enum Purpose {
    /** A draw. */
    DRAW,
    /** A clear. */
    CLEAR,
    /** A copy, load or query. */
    TRANSFER,
    /** The content of a blob, which a later record names. */
    BLOB,
    /** The description of a texture. */
    NEW_TEXTURE,
    /** Content of a texture. */
    TEXELS,
    /** Anything else that lasts beyond a frame. */
    RESOURCE,
    /** Device state. */
    STATE;

    private static final Map<Opcode, Purpose> OF_OPCODE = new EnumMap<>(Opcode.class);

    static {
        for (Opcode opcode : Opcode.values()) {
            OF_OPCODE.put(opcode, find(opcode));
        }
    }

    /** {@return the purpose of an opcode} */
    public static Purpose of(Opcode opcode) {
        return OF_OPCODE.getOrDefault(opcode, RESOURCE);
    }

    private static Purpose find(Opcode opcode) {
        String name = opcode.name();
        if (name.startsWith("DRAW_")) {
            return DRAW;
        } else if (name.startsWith("CLEAR")) {
            return CLEAR;
        } else if (opcode == Opcode.COPY_SURFACE || opcode == Opcode.LOAD_SURFACE || opcode == Opcode.QUERY) {
            return TRANSFER;
        } else if (name.startsWith("DEFINE_BLOB")) {
            return BLOB;
        } else if (name.startsWith("CREATE_") && name.endsWith("_TEXTURE")) {
            return NEW_TEXTURE;
        } else if (name.startsWith("UPDATE_TEXTURE")) {
            return TEXELS;
        }
        return opcode.place() == RecordPlace.FRAME ? STATE : RESOURCE;
    }
}
