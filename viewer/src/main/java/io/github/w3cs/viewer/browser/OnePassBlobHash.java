package io.github.w3cs.viewer.browser;

import io.github.w3cs.codec.BlobHash;
import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;
import org.teavm.interop.Address;

/** {@link BlobHash#STANDARD}, reading a blob once for both of its hashes. */
public final class OnePassBlobHash implements BlobHash {
    private final Crcs crcs = new Crcs();
    private @Nullable Blob last;

    @Override
    public long hashA(Blob blob) {
        return (long) blob.size() << Integer.SIZE | crcsOf(blob).crc32();
    }

    @Override
    public long hashB(Blob blob) {
        return (long) blob.size() << Integer.SIZE | crcsOf(blob).crc32c();
    }

    /** Hashes a blob that is about to be asked for, from a copy that is quicker to read. */
    void prepare(Blob blob, Address copy) {
        last = blob;
        crcs.reset();
        crcs.update(copy, blob.size());
    }

    @SuppressWarnings("ReferenceEquality")
    private Crcs crcsOf(Blob blob) {
        if (blob != last) {
            last = blob;
            crcs.reset();
            crcs.update(blob.backingArray(), 0, blob.size());
        }
        return crcs;
    }
}
