package io.github.w3cs.fast.records;

import io.github.w3cs.codec.BlobHash;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import org.jspecify.annotations.Nullable;

/** Rebuilds and verifies the blobs that records define. */
final class BlobRecords {
    // The words of a definition.
    private static final int ID = 0;
    private static final int SIZE = 1;
    private static final int HASH_A = 2;
    private static final int HASH_B = 4;
    private static final int BASE = 6;
    private static final int STRIDE = 7;
    private static final int FVF = 8;

    private static final byte[] NO_WORDS = {};

    /** The blobs that a message sees, and where its own go. */
    interface Scope {
        @Nullable
        BlobEntry find(int id);

        /** Refuses a blob of this size if its id is new and there is no room. Its record or its base bounds any other. */
        void checkRoom(int id, long size) throws W3csException;

        void define(int id, Blob blob);
    }

    private final DecoderOptions options;
    private final Kernels kernels;
    private final Layouts layouts;

    BlobRecords(DecoderOptions options, Kernels kernels, Layouts layouts) {
        this.options = options;
        this.kernels = kernels;
        this.layouts = layouts;
    }

    /** Applies a definition, and returns false if its base is missing. */
    boolean define(RecordCursor record, Scope scope) throws W3csException {
        int id = record.word(ID);
        boolean masked = record.opcode() != Opcode.DEFINE_BLOB && record.opcode() != Opcode.DEFINE_BLOB_XOR;
        if (!masked) {
            record.checkTail(SIZE);
        }
        if (id == 0) {
            throw new W3csException(Rule.BLOB_ID, "a blob cannot have id 0");
        }
        scope.checkRoom(id, record.unsigned(SIZE));
        Blob blob;
        if (record.opcode() == Opcode.DEFINE_BLOB) {
            blob = Blob.copyOf(record.bytes(), record.tail(), record.tailBytes());
        } else {
            BlobEntry base = scope.find(record.word(BASE));
            if (base == null) {
                return false;
            }
            blob = applyDelta(record, base.blob());
        }
        verify(record, blob);
        BlobEntry before = scope.find(id);
        if (before != null && !before.blob().equals(blob)) {
            throw refuse(Rule.BLOB_ID, record, "is defined again with other bytes");
        }
        scope.define(id, before == null ? blob : before.blob());
        return true;
    }

    private Blob applyDelta(RecordCursor record, Blob base) throws W3csException {
        int size = base.size();
        if (size != record.word(SIZE)) {
            throw refuse(Rule.BLOB_BASE, record, "has " + record.unsigned(SIZE) + " bytes but its base " + size);
        }
        byte[] in = record.bytes();
        if (record.opcode() == Opcode.DEFINE_BLOB_XOR) {
            byte[] blob = base.toByteArray();
            kernels.xor(blob, 0, in, record.tail());
            return Blob.adopt(blob);
        }
        boolean stepped = record.opcode() == Opcode.DEFINE_BLOB_FLOAT16_DELTA;
        byte[] allowed = stepped ? approximableWords(record) : NO_WORDS;
        int wordMaskAt = record.tail();
        int byteMaskAt = wordMaskAt + (stepped ? Kernels.wordMaskSize(size) : 0);
        int stepsAt = byteMaskAt + Kernels.byteMaskSize(size);
        int end = record.tail() + record.tailBytes();
        if (stepsAt > end
                || overhangs(in, byteMaskAt, size)
                || (stepped && overhangs(in, wordMaskAt, size / Float.BYTES))) {
            throw refuse(Rule.BLOB_MASK, record, "has a mask that is cut short or runs past its end");
        }
        long valuesAt = stepsAt + (long) Short.BYTES * kernels.countBits(in, wordMaskAt, byteMaskAt);
        if (valuesAt + kernels.countBits(in, byteMaskAt, stepsAt) != end) {
            throw refuse(Rule.BLOB_MASK, record, "has another number of values than its mask selects");
        }
        byte[] blob = base.toByteArray();
        kernels.applyMask(blob, 0, in, byteMaskAt, (int) valuesAt);
        if (stepped) {
            if (!kernels.mayStep(in, wordMaskAt, byteMaskAt, 0, allowed)) {
                throw refuse(Rule.BLOB_FLOAT16, record, "steps a word that must be exact or that it also XORs");
            }
            if (!kernels.applySteps(blob, 0, in, wordMaskAt, stepsAt)) {
                throw refuse(
                        Rule.BLOB_FLOAT16, record, "has a binary16 step from, by or to a value that is not finite");
            }
        }
        return Blob.adopt(blob);
    }

    private static boolean overhangs(byte[] in, int maskAt, int bits) {
        return (bits & 7) != 0 && (in[maskAt + (bits >>> 3)] & 0xFF) >>> (bits & 7) != 0;
    }

    private byte[] approximableWords(RecordCursor record) throws W3csException {
        int stride = record.word(STRIDE);
        Layouts.Known known = layouts.find(record.word(FVF), stride, Rule.BLOB_FLOAT16);
        if (stride % Float.BYTES != 0 || record.word(SIZE) % stride != 0) {
            throw refuse(Rule.BLOB_FLOAT16, record, "is not whole vertices of whole words at stride " + stride);
        }
        return known.approximableWords();
    }

    private void verify(RecordCursor record, Blob blob) throws W3csException {
        BlobHash hash = options.hash();
        if (!options.recomputesIdentities()
                && (hash.hashA(blob) != stated(record, HASH_A) || hash.hashB(blob) != stated(record, HASH_B))) {
            throw refuse(Rule.BLOB_HASH, record, "does not match its hashes. " + BlobHash.MISMATCH_ADVICE);
        }
    }

    private static long stated(RecordCursor record, int word) {
        return Bytes.getLong(record.bytes(), record.body() + Integer.BYTES * word);
    }

    private static W3csException refuse(Rule rule, RecordCursor record, String what) {
        return new W3csException(rule, "blob 0x" + Integer.toHexString(record.word(ID)) + " " + what);
    }
}
