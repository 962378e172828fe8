package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.transport.Packer;
import io.github.w3cs.fast.transport.TexelSpan;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers the reliable records of a frame into messages within the peer's limits. Raw blobs go first, in bundles where
 * they are large enough; the other records, which may need them, follow in order.
 */
public final class ReliableWriter {
    private static final int USUAL_MESSAGE = 1 << 20;

    /**
     * Where bundles end. Only content decides, so that other sessions cut at the same places.
     *
     * @param smallest fewer bytes than these are no bundle
     * @param alone a blob of this size has a bundle to itself
     * @param endOdds a bundle ends after about one blob in this many
     */
    private record Cuts(int smallest, int alone, int endOdds) {
        /** Where no bundle is kept, large ones compress best. */
        static final Cuts FEW = new Cuts(16 << 10, Integer.MAX_VALUE, 16);

        /** A viewer that joins at another frame draws other blobs, and each of them spoils the bundle that it is in. */
        static final Cuts MANY = new Cuts(256, 4 << 10, 3);
    }

    private static final class Batch {
        final Output bytes = new Output();
        int records;
    }

    private final EncoderOptions options;
    private final Packer packer;
    private final int maxBytes;
    private final Cuts cuts;
    private final Batch blobs = new Batch();
    private final Batch leftovers = new Batch();
    private final Batch others = new Batch();
    private final List<Message> messages = new ArrayList<>();
    private final List<TexelSpan> texels = new ArrayList<>();
    private boolean bundleEnds;

    public ReliableWriter(EncoderOptions options, Packer packer) {
        this.options = options;
        this.packer = packer;
        this.cuts = options.bundles().equals(BundleStore.NONE) ? Cuts.FEW : Cuts.MANY;
        this.maxBytes = packer.maxPayload(MessageKind.RESOURCE);
    }

    /** Returns the size of the largest record, header included. */
    public int maxRecordBytes() {
        return maxBytes;
    }

    /** Returns where to write one record of at most this size, header included. */
    public Output record(int bytes) {
        if (isFull(others, bytes)) {
            flush();
        }
        others.records++;
        return others.bytes;
    }

    /** Writes the header of a record and returns where its fields go. */
    public Output record(Opcode opcode, int tailBytes) {
        return record(Opcode.HEADER_BYTES + opcode.fixedBytes() + tailBytes).record(opcode, tailBytes);
    }

    /** Returns where to write the DEFINE_BLOB record of a blob. */
    public Output rawBlob(Blob blob) {
        boolean alone = bundlesAlone(blob);
        if (bundleEnds || alone || isFull(blobs, Definition.RAW_OVERHEAD + blob.size())) {
            flushBlobs();
        }
        blobs.records++;
        bundleEnds = blobs.bytes.size() + blob.size() >= cuts.smallest && (alone || blob.crc32() % cuts.endOdds == 0);
        return blobs.bytes;
    }

    /** Returns whether a blob would have a bundle to itself. */
    boolean bundlesAlone(Blob blob) {
        return blob.size() >= cuts.alone;
    }

    /** Returns whether the peer holds the bundle of these records. */
    boolean peerHolds(Output records) {
        return options.heldByPeer().test(Digest.of(records.array(), 0, records.size()));
    }

    /** Says that the raw blob which was just written holds texels. */
    void markTexels(TexelSpan span) {
        texels.add(span.movedBy(blobs.bytes.size() - span.length()));
    }

    /** Sends a whole message after all that has been written. */
    public void send(MessageKind kind, Output payload) {
        flush();
        messages.add(packer.reliable(kind, payload));
    }

    /** Makes all that has been written precede all that follows. */
    public void flush() {
        flushBlobs();
        flush(leftovers);
        flush(others);
    }

    private void flush(Batch batch) {
        if (batch.records > 0) {
            messages.add(packer.reliable(MessageKind.RESOURCE, batch.bytes));
            batch.bytes.clear();
            batch.records = 0;
        }
    }

    /** Returns the messages since the last call, in a list that the caller owns. */
    public List<Message> take() {
        flush();
        List<Message> taken = new ArrayList<>(messages);
        messages.clear();
        return taken;
    }

    private boolean isFull(Batch batch, int more) {
        return batch.records == options.limits().get(Limit.RECORDS)
                || (batch.records > 0 && batch.bytes.size() + more > Math.min(maxBytes, USUAL_MESSAGE));
    }

    private void flushBlobs() {
        int size = blobs.bytes.size();
        if (options.form() == Form.WIRE && size >= cuts.smallest && size + Digest.BYTES <= maxBytes) {
            messages.add(bundle(blobs.bytes));
        } else if (size < Cuts.MANY.smallest && cuts.equals(Cuts.MANY)) {
            // Each large blob cuts off a few bytes like these, which are not worth a message.
            if (leftovers.records + blobs.records > options.limits().get(Limit.RECORDS) || isFull(leftovers, size)) {
                flush(leftovers);
            }
            leftovers.bytes.put(blobs.bytes);
            leftovers.records += blobs.records;
        } else if (size > 0) {
            messages.add(packer.reliable(MessageKind.RESOURCE, blobs.bytes, texels));
        }
        blobs.bytes.clear();
        blobs.records = 0;
        texels.clear();
        bundleEnds = false;
    }

    private Message bundle(Output records) {
        Digest digest = Digest.of(records.array(), 0, records.size());
        if (!options.bundles().equals(BundleStore.NONE)) {
            options.bundles().put(digest, Blob.copyOf(records.array(), 0, records.size()));
        }
        Output payload = new Output().put(digest.bytes());
        texels.replaceAll(span -> span.movedBy(Digest.BYTES));
        return options.heldByPeer().test(digest)
                ? packer.reliable(MessageKind.RESOURCE_REFERENCE, payload.putInt(records.size()))
                : packer.reliable(MessageKind.RESOURCE_BUNDLE, payload.put(records), texels);
    }
}
