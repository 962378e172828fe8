package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;

/** What the records of version 1 need of the derived textures of version 2. */
public final class DerivedTextures {
    /** Applies the tail of a DERIVE_TEXTURE record: rule 16.3. */
    public interface Patcher {
        /** {@return the derived texture} */
        Texture apply(Texture base, byte[] patches) throws W3csException;
    }

    /** Takes each DERIVE_TEXTURE record of a frame. */
    public interface Handler {
        /** Applies one record. */
        void derive(long id, long base, byte[] patches) throws W3csException, Drop;
    }

    private DerivedTextures() {}

    /** Walks the records that a frame has before its unit, from its FRAME_TEXTURES on: rule 16.4. */
    public static void walk(Blob records, DecoderOptions options, Handler handler) throws W3csException, Drop {
        boolean[] opened = {false};
        Records.walk(records, 0, 2, MessageKind.FRAME, options, (opcode, body, _) -> {
            if (body instanceof W3csRecord.DeriveTexture record) {
                handler.derive(record.id(), record.base(), record.patches());
            } else {
                require(!opened[0], Rule.FRAME_TEXTURES, opcode + " is among a frame's textures");
                opened[0] = true;
            }
        });
    }
}
