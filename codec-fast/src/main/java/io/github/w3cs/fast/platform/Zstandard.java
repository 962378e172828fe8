package io.github.w3cs.fast.platform;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Zstandard, which is native code on a JVM and WebAssembly in a browser. Dictionaries are always raw content. */
public interface Zstandard {
    /** {@return the implementation on zstd-jni} */
    static Zstandard jni() {
        return new JniZstandard();
    }

    /** {@return a new compressor at a level} */
    Compressor newCompressor(int level);

    /** {@return a new decompressor} */
    Decompressor newDecompressor();

    /** {@return the content of a Zstandard file, whose faults are {@code W3csException}s} */
    InputStream open(InputStream file) throws IOException;

    /** A private copy of earlier bytes, for the compressor or decompressor that made it. */
    interface Dictionary extends AutoCloseable {
        /** Frees the copy. */
        @Override
        void close();
    }

    /** What compressors and decompressors share. Not thread-safe. */
    interface Context extends AutoCloseable {
        /** {@return a dictionary of the first {@code length} bytes} */
        Dictionary dictionary(byte[] content, int length);

        /** Frees the context. */
        @Override
        void close();
    }

    /** Makes single frames. */
    interface Compressor extends Context {
        /** {@return the size of the frame written at {@code offset}, or -1 if it needs more than {@code room}} */
        int compress(byte[] source, int length, @Nullable Dictionary dictionary, byte[] target, int offset, int room);
    }

    /** Reads single frames. */
    interface Decompressor extends Context {
        /** {@return the size written, or -1 unless the range is exactly one sound frame of at most {@code room}} */
        int decompress(byte[] source, int offset, int length, @Nullable Dictionary dictionary, byte[] target, int room);
    }
}
