package io.github.w3cs.reference.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The blob ids that an encoder has given out, and the reliable blobs that its peer holds. Only {@link #sent} changes it. */
public final class SentBlobs {
    private final EncoderOptions options;
    private Map<Blob, Integer> reliable = Map.of();
    private int lastId;

    /** Starts a session. */
    public SentBlobs(EncoderOptions options) {
        this.options = options;
    }

    /** {@return the ids of the reliable blobs} */
    public Map<Blob, Integer> reliable() {
        return reliable;
    }

    int lastId() {
        return lastId;
    }

    /** {@return ids that come after all that were sent} */
    public Map<Blob, Integer> number(Set<Blob> blobs) {
        Map<Blob, Integer> ids = new LinkedHashMap<>();
        int id = lastId;
        for (Blob blob : blobs) {
            id = Serial.next(id, 1);
            ids.put(blob, id);
        }
        return ids;
    }

    Bytes definition(Blob blob, int id) {
        return new Bytes()
                .words(id, blob.size())
                .u64(options.hash().hashA(blob))
                .u64(options.hash().hashB(blob))
                .bytes(blob.backingArray());
    }

    /** Writes the records after which the peer's reliable blobs are just these. */
    public void replaceReliable(Map<Blob, Integer> ids, ResourceWriter out) throws W3csException {
        if (!reliable.isEmpty()) {
            out.add(Opcode.RESET_BLOB_CACHE, new Bytes());
        }
        long bytes = 0;
        for (Map.Entry<Blob, Integer> entry : ids.entrySet()) {
            bytes += (long) entry.getKey().size() + Limit.BLOB_OVERHEAD;
            options.limits().check(Limit.BLOB_BYTES, bytes);
            out.add(Opcode.DEFINE_BLOB, definition(entry.getKey(), entry.getValue()));
        }
    }

    /** Notes that a frame goes out which has used up some ids, and which leaves the peer with some reliable blobs. */
    public void sent(Map<Blob, Integer> numbered, Map<Blob, Integer> nowReliable) {
        numbered.values().forEach(id -> lastId = id);
        reliable = nowReliable;
    }

    /** {@return the shaders that a frame binds} */
    public static Set<Blob> shadersOf(Frame frame) {
        Set<Blob> shaders = new LinkedHashSet<>();
        for (Command command : frame.commands()) {
            Optional.ofNullable(command.state().vertexShader()).ifPresent(shaders::add);
            Optional.ofNullable(command.state().pixelShader()).ifPresent(shaders::add);
        }
        return shaders;
    }
}
