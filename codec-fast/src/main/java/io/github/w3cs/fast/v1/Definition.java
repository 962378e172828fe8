package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.BlobHash;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Opcode;
import org.jspecify.annotations.Nullable;

/** The smallest record that gives the decoder one blob. One instance is planned and written again and again. */
final class Definition {
    /** The size of a raw definition besides its bytes. */
    static final int RAW_OVERHEAD = Opcode.HEADER_BYTES + Opcode.DEFINE_BLOB.fixedBytes();

    private final Kernels kernels;
    private final BlobHash hash;
    private final Output tail = new Output();
    private byte[] steppedBase = {};
    private Opcode opcode = Opcode.DEFINE_BLOB;
    private Blob held = Blob.EMPTY;
    private int baseId;
    private @Nullable Leeway approximatedAs;

    Definition(Kernels kernels, BlobHash hash) {
        this.kernels = kernels;
        this.hash = hash;
    }

    /** Chooses between the raw bytes and deltas from a base of their size; leeway allows binary16 steps. */
    Definition plan(Blob source, @Nullable Sent base, @Nullable Leeway leeway) {
        opcode = Opcode.DEFINE_BLOB;
        held = source;
        approximatedAs = null;
        if (base == null) {
            return this;
        }
        baseId = base.id();
        byte[] wanted = source.backingArray();
        byte[] old = base.held().backingArray();
        int maskBytes = Kernels.byteMaskSize(wanted.length);
        int masked = Opcode.DEFINE_BLOB_XOR_MASK.fixedBytes()
                + maskBytes
                + kernels.countDifferent(wanted, old, 0, wanted.length);
        int raw = Opcode.DEFINE_BLOB.fixedBytes() + wanted.length;
        if (leeway != null) {
            planSteps(source, old, leeway, Math.min(masked, raw));
        }
        if (approximatedAs == null && masked < raw) {
            opcode = Opcode.DEFINE_BLOB_XOR_MASK;
            byte[] out = tail.clear().reserve(maskBytes + wanted.length);
            tail.setSize(kernels.writeMask(wanted, old, 0, out, 0, maskBytes));
        }
        return this;
    }

    private void planSteps(Blob source, byte[] old, Leeway leeway, int toBeat) {
        int size = source.size();
        byte[] reached = source.toByteArray();
        steppedBase = steppedBase.length < size ? new byte[size] : steppedBase;
        System.arraycopy(old, 0, steppedBase, 0, size);
        int byteMaskAt = Kernels.wordMaskSize(size);
        int stepsAt = byteMaskAt + Kernels.byteMaskSize(size);
        byte[] out = tail.clear().reserve(stepsAt + size);
        int valuesAt = kernels.writeSteps(
                reached, steppedBase, 0, leeway.words(), leeway.budget().largest(), out, 0, stepsAt);
        if (valuesAt > stepsAt) {
            tail.setSize(kernels.writeMask(reached, steppedBase, 0, out, byteMaskAt, valuesAt));
            if (Opcode.DEFINE_BLOB_FLOAT16_DELTA.fixedBytes() + tail.size() < toBeat) {
                opcode = Opcode.DEFINE_BLOB_FLOAT16_DELTA;
                held = Blob.adopt(reached);
                approximatedAs = leeway;
            }
        }
    }

    boolean isRaw() {
        return opcode == Opcode.DEFINE_BLOB;
    }

    /** Returns the bytes that the decoder will have. */
    Blob held() {
        return held;
    }

    /** Returns the size of the record. */
    int bytes() {
        return Opcode.HEADER_BYTES + opcode.fixedBytes() + tailBytes();
    }

    Sent write(Output out, int id) {
        out.record(opcode, tailBytes()).putInt(id).putInt(held.size());
        out.putLong(hash.hashA(held)).putLong(hash.hashB(held));
        if (isRaw()) {
            out.put(held);
        } else if (approximatedAs == null) {
            out.putInt(baseId).put(tail);
        } else {
            out.putInt(baseId)
                    .putInt(approximatedAs.layout().stride())
                    .putInt(approximatedAs.layout().fvf());
            out.put(tail);
        }
        return new Sent(id, held, approximatedAs);
    }

    private int tailBytes() {
        return isRaw() ? held.size() : tail.size();
    }
}
