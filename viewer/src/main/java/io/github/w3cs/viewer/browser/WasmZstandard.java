package io.github.w3cs.viewer.browser;

import io.github.w3cs.fast.platform.Zstandard;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Uint8Array;

/** Zstandard's decoder, from the worker's {@code zstandard.js}. */
public final class WasmZstandard implements Zstandard, Zstandard.Decompressor {
    /** What {@code zstandard.js} exports. */
    public interface Library extends JSObject {
        /** Returns room for the input of the next call. */
        Uint8Array input(int length);

        JSObject keepInput();

        void free(JSObject dictionary);

        /** Returns the content of the input, valid until the next call, or null if it is damaged or has no room. */
        @Nullable
        Uint8Array decompress(@Nullable JSObject dictionary, int room);
    }

    private record Kept(Library library, JSObject handle) implements Dictionary {
        @Override
        public void close() {
            library.free(handle);
        }
    }

    private final Library library;

    public WasmZstandard(Library library) {
        this.library = library;
    }

    @Override
    public Decompressor newDecompressor() {
        return this;
    }

    @Override
    public Dictionary dictionary(byte[] content, int length) {
        JsBytes.write(content, 0, library.input(length));
        return new Kept(library, library.keepInput());
    }

    @Override
    public int decompress(
            byte[] source, int offset, int length, @Nullable Dictionary dictionary, byte[] target, int room) {
        if (!ZstandardFrames.isOne(source, offset, length)) {
            return -1;
        }
        JSObject handle = dictionary instanceof Kept kept ? kept.handle() : null;
        JsBytes.write(source, offset, library.input(length));
        Uint8Array plain = library.decompress(handle, room);
        if (plain == null) {
            return -1;
        }
        JsBytes.read(plain, target, 0);
        return plain.getLength();
    }

    @Override
    public void close() {}

    @Override
    public Compressor newCompressor(int level) {
        throw new UnsupportedOperationException("the viewer does not encode");
    }

    @Override
    public InputStream open(InputStream file) throws IOException {
        throw new IOException("the file is compressed twice"); // the worker has undone the outer layer
    }
}
