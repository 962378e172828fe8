package io.github.w3cs.render.gpu.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * A GPU buffer that fills from the front and remembers what it holds by content. All that is new in a frame goes up in
 * one write. When the buffer is full it starts afresh, so it needs no free list and never overwrites a draw in flight.
 */
final class Arena<K> {
    /** Room for this many frames that share nothing keeps the cost of starting afresh small. */
    private static final int FRAMES = 8;

    private static final int MAX_ENTRIES = 1 << 18;

    final Staging staging = new Staging();

    private final Map<K, Integer> offsets = new HashMap<>();
    private final GpuDevice<?> device;
    private final GpuDevice.Buffer buffer;
    private final int leastCapacity;
    private int capacity;
    private int used;

    Arena(GpuDevice<?> device, GpuDevice.Buffer buffer, int leastCapacity) {
        this.device = device;
        this.buffer = buffer;
        this.leastCapacity = leastCapacity;
    }

    /** {@return where the next staged byte will lie} */
    int end() {
        return used + staging.size();
    }

    /** {@return where some content lies, after {@code stage} has staged it if it is new} */
    int offsetOf(K content, BiConsumer<K, Staging> stage) {
        Integer offset = offsets.get(content);
        if (offset == null) {
            offset = end();
            stage.accept(content, staging);
            offsets.put(content, offset);
        }
        return offset;
    }

    /** {@return whether the staged bytes have a place; if not, {@link #forget} and stage the frame again} */
    boolean fits() {
        return used == 0 || (end() <= capacity && offsets.size() <= MAX_ENTRIES);
    }

    void forget() {
        offsets.clear();
        staging.clear();
        used = 0;
    }

    void upload() {
        if (staging.size() == 0) {
            return;
        }
        if (used == 0) {
            capacity = (int) Math.min(Staging.MAX_BYTES, Math.max(leastCapacity, (long) FRAMES * staging.size()));
            device.allocate(buffer, capacity);
        }
        device.write(buffer, used, staging.bytes(), staging.size());
        used = end();
        staging.clear();
    }
}
