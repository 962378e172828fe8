package io.github.w3cs.device.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The basic types of a trace, read from its container. The end of the data is an {@link EOFException}. */
final class TraceInput {
    private static final int MORE = 0x80;
    private static final int MOST_NAME_BYTES = 1024;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int end;

    TraceInput(InputStream in) {
        this.in = in;
    }

    boolean hasMore() throws IOException {
        while (at == end) {
            int count;
            try {
                count = in.read(buffer, 0, buffer.length);
            } catch (EOFException e) {
                throw e;
            } catch (IOException | RuntimeException e) { // the Brotli library lets unchecked ones out on bad data
                throw new TraceException("its data cannot be decompressed: " + e.getMessage());
            }
            if (count < 0) {
                return false;
            }
            at = 0;
            end = count;
        }
        return true;
    }

    int u8() throws IOException {
        if (at == end && !hasMore()) {
            throw new EOFException();
        }
        return buffer[at++] & 0xFF;
    }

    long uint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int part = u8();
            value |= (long) (part & ~MORE) << shift;
            if (part < MORE) {
                return value;
            }
        }
        throw new TraceException("the trace is damaged: a number has more than 64 bits");
    }

    /** Reads a number that may not pass a limit. */
    int count(long most, String what) throws IOException {
        long count = uint();
        if (count < 0 || count > most) {
            throw new TraceException(
                    "the trace has " + Long.toUnsignedString(count) + " " + what + ", and the limit is " + most);
        }
        return (int) count;
    }

    long littleEndian(int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (long) u8() << (Byte.SIZE * i);
        }
        return value;
    }

    /** Reads bytes into an array that grows only as they arrive. */
    byte[] bytes(int size) throws IOException {
        byte[] bytes = new byte[Math.min(size, 16 * buffer.length)];
        for (int done = 0; done < size; ) {
            int count = Math.min(size - done, available());
            if (done + count > bytes.length) {
                bytes = Arrays.copyOf(bytes, (int) Math.min(size, 4L * bytes.length));
            }
            System.arraycopy(buffer, at, bytes, done, count);
            at += count;
            done += count;
        }
        return bytes;
    }

    String name() throws IOException {
        return new String(bytes(count(MOST_NAME_BYTES, "bytes in a name")), StandardCharsets.UTF_8);
    }

    /** Skips a string, and returns its size. */
    int skipString() throws IOException {
        int size = count(Integer.MAX_VALUE, "bytes in a string");
        for (int left = size; left > 0; ) {
            int count = Math.min(left, available());
            at += count;
            left -= count;
        }
        return size;
    }

    private int available() throws IOException {
        if (!hasMore()) {
            throw new EOFException();
        }
        return end - at;
    }
}
