package io.github.w3cs.device.trace;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.github.w3cs.frame.Blob;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;

/** Opens the four kinds of compression that apitrace writes. A cut file ends in {@link EOFException}. */
final class Container {
    private static final int SNAPPY_MAGIC = 'a' << 8 | 't';
    private static final int GZIP_MAGIC = 0x1F8B;
    private static final int ZSTANDARD_MAGIC = 0x28B5;
    private static final int BUFFER_BYTES = 1 << 16;

    private Container() {}

    static InputStream open(InputStream file) throws IOException {
        var in = new BufferedInputStream(file, BUFFER_BYTES);
        in.mark(2);
        int magic = in.read() << Byte.SIZE | in.read();
        if (magic == SNAPPY_MAGIC) {
            return new SnappyChunks(in);
        }
        if (magic < 0) {
            throw new EOFException();
        }
        in.reset();
        return switch (magic) {
            case GZIP_MAGIC -> new GZIPInputStream(in, BUFFER_BYTES);
            case ZSTANDARD_MAGIC -> new ZstandardFrames(in);
            // Brotli has no magic number, so apitrace too takes it for anything else.
            default -> new BrotliCompressorInputStream(in);
        };
    }

    /** Frames of Zstandard. The table for seeking that follows them is a frame that decoders skip. */
    private static final class ZstandardFrames extends ZstdInputStreamNoFinalizer {
        ZstandardFrames(InputStream file) throws IOException {
            super(file);
        }

        @Override
        public synchronized int read(byte[] into, int offset, int length) throws IOException {
            try {
                return super.read(into, offset, length);
            } catch (ZstdIOException e) {
                // The library has one code for a cut and for damage, and tells them apart by the message.
                throw "Truncated source".equals(e.getMessage()) ? new EOFException() : e;
            }
        }
    }

    /** Chunks of raw Snappy, each after its 32-bit size. */
    private static final class SnappyChunks extends InputStream {
        private static final int MOST_CHUNK_BYTES = 16 << 20; // apitrace compresses 1 MiB at a time
        private static final int WINDOW_BYTES = 1 << 16;

        private final InputStream file;
        private InputStream chunk = InputStream.nullInputStream();
        private boolean cut;

        SnappyChunks(InputStream file) {
            this.file = file;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                int count;
                // Byte by byte, a cut chunk gives up all that it holds before it fails.
                while ((count = chunk.read(into, offset, cut ? Math.min(1, length) : length)) < 0) {
                    if (!nextChunk()) {
                        return -1;
                    }
                }
                return count;
            } catch (IOException e) {
                throw cut ? new EOFException() : e;
            }
        }

        private boolean nextChunk() throws IOException {
            byte[] header = file.readNBytes(Integer.BYTES);
            if (header.length == 0 && !cut) {
                return false;
            }
            if (header.length < Integer.BYTES) {
                throw new EOFException();
            }
            int size = Blob.adopt(header).intAt(0);
            if (size < 0 || size > MOST_CHUNK_BYTES) {
                throw new IOException("a chunk claims " + Integer.toUnsignedString(size) + " bytes");
            }
            byte[] packed = file.readNBytes(size);
            cut = packed.length < size;
            chunk = size == 0
                    ? InputStream.nullInputStream()
                    : new SnappyCompressorInputStream(new ByteArrayInputStream(packed), WINDOW_BYTES);
            return true;
        }
    }
}
