package io.github.w3cs.bench;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A Linux tun device: a network card whose IP packets this process reads and writes, each way on one thread. */
final class Tun {
    private static final int O_RDWR = 2;
    private static final long TUNSETIFF = 0x400454CA;
    private static final short IFF_TUN_AND_NO_PI = 0x1001;
    private static final int NAME_BYTES = 16;
    private static final int PACKET_BYTES = 2048;
    private static final FunctionDescriptor TRANSFER = FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG);
    private static final MethodHandle OPEN = function("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    private static final MethodHandle IOCTL = function(
            "ioctl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS), Linker.Option.firstVariadicArg(2));
    private static final MethodHandle READ = function("read", TRANSFER);
    private static final MethodHandle WRITE = function("write", TRANSFER);

    private final MemorySegment in = Arena.ofAuto().allocate(PACKET_BYTES);
    private final MemorySegment out = Arena.ofAuto().allocate(PACKET_BYTES);
    private final int file;

    Tun(String name) throws IOException {
        out.setString(0, name);
        out.set(JAVA_SHORT, NAME_BYTES, IFF_TUN_AND_NO_PI);
        int status;
        try {
            file = (int) OPEN.invokeExact(Arena.ofAuto().allocateFrom("/dev/net/tun"), O_RDWR);
            status = (int) IOCTL.invokeExact(file, TUNSETIFF, out);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        if (status < 0) {
            throw new IOException("/dev/net/tun gives no device");
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }

    /** Waits for a packet, which is empty if the device failed. */
    byte[] read() {
        return in.asSlice(0, Math.max(0, transfer(READ, in, PACKET_BYTES))).toArray(JAVA_BYTE);
    }

    void write(byte[] packet) {
        transfer(WRITE, out.copyFrom(MemorySegment.ofArray(packet)), packet.length);
    }

    private long transfer(MethodHandle call, MemorySegment buffer, long bytes) {
        try {
            return (long) call.invokeExact(file, buffer, bytes);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
