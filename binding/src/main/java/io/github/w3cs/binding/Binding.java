package io.github.w3cs.binding;

import io.github.w3cs.device.FrameSink;
import java.util.function.Consumer;

/**
 * Replays a program's Direct3D 8 and 9 calls on the devices. Calls have the names and the arguments of Direct3D's
 * headers, and objects are named by their addresses in the program. Use it from one thread at a time.
 */
public final class Binding implements AutoCloseable {
    private final ComObjects objects;
    private final CallTable table;
    private final SwapChainCalls chains;
    private int frames;

    /**
     * Makes a binding with no objects yet.
     *
     * @param sink takes the frames of all swap chains, numbered from 1
     * @param memoryLimit the bytes that the resources, and the frames being drawn, may each take
     * @param isLive whether the program is running, and so may still ask for the counts of its queries
     */
    public Binding(FrameSink sink, long memoryLimit, boolean isLive) {
        var mapped = new MappedMemory();
        objects = new ComObjects(mapped, memoryLimit, isLive);
        table = new CallTable(objects);
        chains = new SwapChainCalls(objects, frame -> sink.accept(frame.withNumber(++frames)));
        chains.addTo(table);
        new TargetCalls(objects).addTo(table);
        new ResourceCalls(objects, mapped).addTo(table);
        new StateCalls(objects).addTo(table);
        new ShaderCalls(objects).addTo(table);
        new DrawCalls(objects).addTo(table);
    }

    /**
     * {@return what replays the calls of a name, such as {@code IDirect3DDevice9::Clear}} It throws
     * {@link io.github.w3cs.device.D3dException} for a call that cannot be recorded.
     */
    public Consumer<Call> find(String name) {
        return table.find(name);
    }

    /** {@return the content of the objects, for a program that is running} */
    public Contents contents() {
        return new Contents(objects);
    }

    /** Says where on the desktop a running program's next frame is shown, which a copy of the front buffer needs. */
    public void placeWindow(int x, int y) {
        chains.placeWindow(x, y);
    }

    /** {@return whether the resources or the unfinished frames are past the memory limit} */
    public boolean isOverLimit() {
        return objects.isOverLimit();
    }

    /** Frees the renderers that the devices have opened. */
    @Override
    public void close() {
        objects.closeDevices();
    }
}
