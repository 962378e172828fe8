package io.github.w3cs.server.rig;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** What glibc's allocator has handed out. Unlike the resident size, it does not count what is free but not returned. */
public final class NativeMemory {
    // Fields of struct mallinfo2.
    private static final int FIELDS = 10;
    private static final int MAPPED = 4;
    private static final int IN_ARENAS = 7;

    private NativeMemory() {}

    @SuppressWarnings("restricted")
    public static long inUse() throws Throwable {
        Linker linker = Linker.nativeLinker();
        MemoryLayout figures = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(FIELDS, ValueLayout.JAVA_LONG));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info = (MemorySegment) linker.downcallHandle(
                            linker.defaultLookup().findOrThrow("mallinfo2"), FunctionDescriptor.of(figures))
                    .invoke(arena);
            return info.getAtIndex(ValueLayout.JAVA_LONG, MAPPED) + info.getAtIndex(ValueLayout.JAVA_LONG, IN_ARENAS);
        }
    }
}
