package io.github.w3cs.binding;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Resource;
import io.github.w3cs.device.core.Shader;
import io.github.w3cs.device.core.StateBlock;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the addresses in a program stand for, and how much memory that takes. */
final class ComObjects {
    /** Stands for something that could not be made. Making it changes no picture, and using it is refused. */
    record Missing(String reason) {}

    /** The kinds of 32-bit handle of Direct3D 8. They are kept under addresses that no process has. */
    enum Handle {
        STATE_BLOCK(-1),
        VERTEX_SHADER(-2),
        PIXEL_SHADER(-3);

        private final long space;

        Handle(long space) {
            this.space = space;
        }

        long address(Value handle) {
            return space << Integer.SIZE | Integer.toUnsignedLong(handle.word());
        }
    }

    private static final int OBJECT_BYTES = 1024;
    private static final int DEVICE_BYTES = 256 << 10;
    private static final int STATE_BLOCK_BYTES = 8 << 10;

    private final Map<Long, Object> objects = new HashMap<>();
    private final IdentityHashMap<Object, Set<Long>> addresses = new IdentityHashMap<>(); // of each owner
    private final Set<Object> lingering = Collections.newSetFromMap(new IdentityHashMap<>()); // released, but bound
    private final MappedMemory mapped;
    private final long limit;
    private final Map<Replica, Long> devices = new HashMap<>(); // with what their unfinished frames hold
    /** Whether the program is running, and so still waits for answers. */
    final boolean isLive;

    private long bytes;
    private long frameBytes;

    ComObjects(MappedMemory mapped, long limit, boolean isLive) {
        this.isLive = isLive;
        this.mapped = mapped;
        this.limit = limit;
    }

    /** Names an object by the address that a call wrote through a pointer. */
    void put(Value out, @Nullable Object object) {
        if (!out.isNull()) {
            put(out.target().number(), object);
        }
    }

    void put(long address, @Nullable Object object) {
        if (address == 0 || object == null) {
            return;
        }
        lingering.remove(owner(object));
        if (object.equals(objects.get(address))) {
            return;
        }
        Object replaced = objects.put(address, object);
        bytes += replaced == null ? OBJECT_BYTES : 0;
        Set<Long> names = replaced == null ? null : addresses.get(owner(replaced));
        if (names != null) {
            names.remove(address);
        }
        if (isCounted(object)) {
            bytes += addresses.containsKey(owner(object)) ? 0 : size(owner(object));
            addresses.computeIfAbsent(owner(object), _ -> new HashSet<>()).add(address);
        }
        if (replaced != null && names != null && names.isEmpty()) {
            release(owner(replaced));
        }
    }

    /** Takes away the name of an object that the program no longer has. It ends with its last name. */
    void forget(long address) {
        Object object = objects.remove(address);
        if (object != null) {
            bytes -= OBJECT_BYTES;
            Set<Long> names = addresses.get(owner(object));
            if (names != null && names.remove(address) && names.isEmpty()) {
                release(owner(object));
            }
        }
    }

    /** Makes and names an object of about so many bytes, or else notes why there is none. */
    void create(Value out, long size, Supplier<Object> maker) {
        create(out.target().number(), size, maker);
    }

    void create(long out, long size, Supplier<Object> maker) {
        try {
            checkRoom(size);
            put(out, maker.get());
        } catch (D3dException e) {
            put(out, new Missing(String.valueOf(e.getMessage())));
        }
    }

    void checkRoom(long size) {
        if (size > limit - bytes) {
            throw D3dException.unsupported("a resource past the memory limit");
        }
    }

    /** Copies the screen or a target to a surface. If a trace asks for what cannot be done, only a use of the copy is refused. */
    void fill(Value surface, Consumer<Image> copy) {
        try {
            copy.accept(get(surface, Image.class));
        } catch (D3dException e) {
            if (isLive) {
                throw e; // it is reported, and the surface stays good for other uses
            }
            put(surface.number(), new Missing(String.valueOf(e.getMessage())));
        }
    }

    /** Notes what the unfinished frame of a device holds now. */
    void weigh(Replica replica) {
        long now = replica.device.unfinishedBytes();
        frameBytes += now - Objects.requireNonNullElse(devices.put(replica, now), 0L);
    }

    void closeDevices() {
        devices.keySet().forEach(replica -> replica.device.close());
    }

    /** Returns the swap chain of a back buffer, unless the program has been given something that it knows already. */
    Replica.@Nullable OwnChain chainOf(Image image, Value out) {
        return devices.keySet().stream()
                .filter(replica -> replica.device.getBackBuffer().equals(image)
                        && !out.isNull()
                        && !has(out.target().number()))
                .map(Replica.OwnChain::new)
                .findAny()
                .orElse(null);
    }

    boolean has(long address) {
        return objects.containsKey(address);
    }

    boolean isOverLimit() {
        return bytes > limit || frameBytes > limit;
    }

    @Nullable
    Object find(Value address) {
        return objects.get(address.number());
    }

    <T> @Nullable T getOrNull(Value address, Class<T> type) {
        return address.number() == 0 ? null : get(address, type);
    }

    <T> T get(Value address, Class<T> type) {
        return get(address.number(), type);
    }

    <T> T get(long address, Class<T> type) {
        Object object = objects.get(address);
        if (type.isInstance(object)) {
            return type.cast(object);
        }
        throw switch (object) {
            case Missing missing -> D3dException.invalid(missing.reason());
            case null -> D3dException.invalid("it names an object that was not made");
            default -> D3dException.invalid("it names an object of the wrong kind");
        };
    }

    /** Replays a {@code Release}. */
    void release(Call call) {
        if (call.result.number() == 0) {
            release(call.get(0).number());
        }
    }

    /**
     * Ends an object whose last reference is gone. Levels share their count with their texture. One that is bound stays
     * until a later release finds it unbound, since the program can get it back from the device, or just bind it again.
     */
    void release(long address) {
        Object object = objects.get(address);
        if (object != null && isCounted(object)) {
            lingering.add(owner(object));
        }
        for (Object owner : List.copyOf(lingering)) {
            if (devices.keySet().stream().noneMatch(replica -> replica.binds(owner))) {
                release(owner);
            }
        }
    }

    /** Releases what a reset needs released. The program did, if its reset succeeded. */
    void releaseDefaultPool() {
        for (Object owner : List.copyOf(addresses.keySet())) {
            if (owner instanceof Resource resource && resource.pool() == Pool.DEFAULT) {
                release(owner);
            }
        }
    }

    private void release(Object owner) {
        lingering.remove(owner);
        for (long address : Objects.requireNonNull(addresses.remove(owner))) {
            objects.remove(address);
            bytes -= OBJECT_BYTES;
        }
        bytes -= size(owner);
        mapped.forget(owner);
        if (owner instanceof Resource resource) {
            resource.release();
        } else if (owner instanceof QueryReplica query) {
            query.release();
        } else if (owner instanceof Replica replica) {
            replica.device.close();
            frameBytes -= Objects.requireNonNullElse(devices.remove(replica), 0L);
        }
    }

    /** The device holds its own surfaces and swap chain, so programs go on using them after their last release. */
    private static boolean isCounted(Object object) {
        return !(object instanceof Replica.OwnChain
                || (owner(object) instanceof Resource held && held.isHeldByDevice()));
    }

    private static Object owner(Object object) {
        return object instanceof Image image ? image.container() : object;
    }

    private static long size(Object owner) {
        return switch (owner) {
            case Buffer buffer -> buffer.size();
            case MipTexture texture ->
                texture.bytes() * texture.level(0).samples()
                        + (long) OBJECT_BYTES * texture.layers().count(0);
            case Shader shader -> shader.bytecode().size();
            case StateBlock _ -> STATE_BLOCK_BYTES;
            case Replica _ -> DEVICE_BYTES;
            default -> 0;
        };
    }
}
