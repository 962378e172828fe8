package io.github.w3cs.stream.packing;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.wire.Digest;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link Pack} of the bundles that it is offered. A {@link PackCollector} finds those of a capture, and the
 * same captures give the same bytes.
 */
public final class PackWriter implements BundleStore, Closeable {
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final ZipOutputStream zip;
    private final Set<Digest> written = new HashSet<>();
    private long contentBytes;

    /** Starts a pack. Closing the writer closes the stream. */
    public PackWriter(OutputStream out) {
        zip = new ZipOutputStream(new BufferedOutputStream(out));
        zip.setLevel(Deflater.BEST_SPEED);
    }

    @Override
    public @Nullable Blob get(Digest digest) {
        return null;
    }

    /**
     * Adds a bundle, unless it is there.
     *
     * @throws UncheckedIOException if it cannot be written
     */
    @Override
    public void put(Digest digest, Blob records) {
        if (!written.add(digest)) {
            return;
        }
        ZipEntry entry = new ZipEntry(digest.toString());
        entry.setTimeLocal(NO_TIME);
        try {
            zip.putNextEntry(entry);
            zip.write(records.backingArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        contentBytes += records.size();
    }

    /** {@return how many bundles it has} */
    public int bundles() {
        return written.size();
    }

    /** {@return their size before compression} */
    public long contentBytes() {
        return contentBytes;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
