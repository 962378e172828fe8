package io.github.w3cs.reference.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The simplest valid version 1: a frame defines all of its blobs raw and rests on no other frame. Blobs that do not
 * fit into it go reliably, and are reset before the next frame.
 */
public final class RecordEncoder implements FrameEncoder {
    private static final int BLOB_HEADER_BYTES = Opcode.HEADER_BYTES + Opcode.DEFINE_BLOB.fixedBytes();

    private final EncoderOptions options;

    private final SentBlobs blobs;
    private int blobIdAtRecovery;

    /** Starts a session. */
    public RecordEncoder(EncoderOptions options, SentBlobs blobs) {
        this.blobs = blobs;
        this.options = options;
    }

    /** After a reset (rule 12.3), and before blob ids come round (rule 6.1). */
    @Override
    public boolean needsRecovery() {
        return !blobs.reliable().isEmpty() || Serial.isOlder(blobs.lastId(), blobIdAtRecovery);
    }

    @Override
    public Set<Object> resourcesOf(Frame frame) {
        Set<Object> needed = LiveResources.texturesOf(frame);
        for (Draw draw : frame.draws()) {
            needed.add(LiveResources.VERTEX_BUFFER);
            Optional.ofNullable(draw.indices()).map(Indices::format).ifPresent(needed::add);
        }
        return needed;
    }

    @Override
    public byte[] encode(Frame frame, FrameRole role, LiveResources resources, int capacity, ResourceWriter reliable)
            throws W3csException {
        Limits limits = options.limits();
        Map<Blob, Integer> blobIds = blobs.number(blobsOf(frame));
        RecordBatch commands = new RecordBatch(capacity, limits);
        CommandWriter writer = new CommandWriter(commands, resources, blobIds);
        for (Command command : frame.commands()) {
            writer.write(command);
        }

        RecordBatch records = new RecordBatch(capacity, limits);
        records.add(Opcode.FRAME_STATE, FrameRecordReader.STATE_VERSION);
        Map<Blob, Integer> tooLarge = new LinkedHashMap<>();
        long frameBlobBytes = 0;
        for (Map.Entry<Blob, Integer> entry : blobIds.entrySet()) {
            Blob blob = entry.getKey();
            long counted = (long) blob.size() + Limit.BLOB_OVERHEAD;
            if (frameBlobBytes + counted <= limits.get(Limit.BLOB_BYTES)
                    && records.hasRoom(
                            (long) BLOB_HEADER_BYTES + blob.size() + commands.size(), 1 + commands.records())) {
                frameBlobBytes += counted;
                records.add(Opcode.DEFINE_BLOB, blobs.definition(blob, entry.getValue()));
            } else {
                tooLarge.put(blob, entry.getValue());
            }
        }
        blobs.replaceReliable(tooLarge, reliable);
        records.addAll(commands);

        blobIdAtRecovery = role == FrameRole.RECOVERY ? blobs.lastId() : blobIdAtRecovery;
        blobs.sent(blobIds, tooLarge);
        return records.toArray();
    }

    private static Set<Blob> blobsOf(Frame frame) {
        Set<Blob> blobs = SentBlobs.shadersOf(frame);
        for (Draw draw : frame.draws()) {
            blobs.add(draw.vertices());
            Optional.ofNullable(draw.indices()).map(Indices::blob).ifPresent(blobs::add);
        }
        return blobs;
    }
}
