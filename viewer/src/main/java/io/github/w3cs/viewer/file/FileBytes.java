package io.github.w3cs.viewer.file;

import java.util.Arrays;

/** A file that can be read anywhere. In a browser it stays in JavaScript's memory. */
public interface FileBytes {
    int size();

    /** Returns a copy of a range that lies within the file. */
    byte[] read(int offset, int length);

    static FileBytes of(byte[] bytes) {
        return new FileBytes() {
            @Override
            public int size() {
                return bytes.length;
            }

            @Override
            public byte[] read(int offset, int length) {
                return Arrays.copyOfRange(bytes, offset, offset + length);
            }
        };
    }
}
