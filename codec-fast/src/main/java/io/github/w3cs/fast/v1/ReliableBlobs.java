package io.github.w3cs.fast.v1;

import io.github.w3cs.fast.bytes.IntMap;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The encoder's picture of the decoder's reliable blobs. */
final class ReliableBlobs {
    /** Set in every reliable id and in no other, so that the two kinds never collide. */
    private static final int RELIABLE_ID = Integer.MIN_VALUE;
    /** The cache is reset past this share of the budget, so that neither side needs the whole of it for long. */
    private static final int USUAL_SHARE = 4;

    private final ReliableWriter writer;
    private final long budget;
    private final Map<Blob, Sent> bySource = new HashMap<>();
    private final IntMap<Blob> byId = new IntMap<>();
    private final IntMap<Sent> byMesh = new IntMap<>();
    private long bytes;
    private long promised;

    ReliableBlobs(ReliableWriter writer, Limits limits) {
        this.writer = writer;
        this.budget = limits.get(Limit.BLOB_BYTES);
    }

    /** Returns what a blob counts against the budget, or refuses one that no message holds. */
    long cost(Blob blob) throws W3csException {
        checkFits((long) Definition.RAW_OVERHEAD + blob.size(), writer.maxRecordBytes(), "a draw's slice or shader");
        return (long) blob.size() + Limit.BLOB_OVERHEAD;
    }

    static void checkFits(long bytes, int most, String what) throws W3csException {
        if (bytes > most) {
            throw new W3csException(
                    Rule.LIMIT_MESSAGE, what + " would take " + bytes + " bytes of a message of at most " + most);
        }
    }

    /** Sets aside room for all geometry of a frame, and returns whether the cache had to be reset for it. */
    boolean makeRoom(long geometryBytes) {
        promised = geometryBytes;
        if (bytes + promised <= budget && bytes <= budget / USUAL_SHARE + 2 * promised) {
            return false;
        }
        writer.record(Opcode.RESET_BLOB_CACHE, 0);
        writer.flush();
        bySource.clear();
        byId.clear();
        byMesh.clear();
        bytes = 0;
        return true;
    }

    /** Returns whether a blob besides the frame's geometry fits, without causing a reset by itself. */
    boolean hasSpareRoom(int size) {
        long after = bytes + size + Limit.BLOB_OVERHEAD;
        return after + promised <= budget
                && after <= budget / USUAL_SHARE
                && size <= writer.maxRecordBytes() - Definition.RAW_OVERHEAD;
    }

    @Nullable
    Sent find(Blob source) {
        return bySource.get(source);
    }

    /** Returns the newest blob of a mesh, or null. */
    @Nullable
    Sent newestOf(int mesh) {
        return byMesh.get(mesh);
    }

    /** Sends a planned definition. Its id comes from its content, so that a bundle is the same in every session. */
    Sent add(Blob source, Definition definition, int mesh) {
        Blob held = definition.held();
        int id = freeId(held);
        Sent sent = definition.write(definition.isRaw() ? writer.rawBlob(held) : writer.record(definition.bytes()), id);
        bytes += held.size() + Limit.BLOB_OVERHEAD;
        byId.put(id, held);
        bySource.put(source, sent);
        if (mesh != 0) {
            byMesh.put(mesh, sent);
        }
        return sent;
    }

    /** Returns whether the peer has a blob already, or the bundle that {@link #add} would send for it. */
    Holding holding(Blob blob, Definition scratch) {
        if (bySource.containsKey(blob)) {
            return Holding.HELD;
        } else if (!writer.bundlesAlone(blob)) {
            return Holding.UNKNOWN;
        }
        Output record = new Output();
        scratch.plan(blob, null, null).write(record, freeId(blob));
        return writer.peerHolds(record) ? Holding.HELD : Holding.LACKING;
    }

    private int freeId(Blob blob) {
        int id = blob.crc32() | RELIABLE_ID;
        while (byId.get(id) != null) {
            id = (id + 1) | RELIABLE_ID;
        }
        return id;
    }
}
