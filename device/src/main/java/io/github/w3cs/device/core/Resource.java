package io.github.w3cs.device.core;

import static io.github.w3cs.device.D3dException.check;

import org.jspecify.annotations.Nullable;

/** Something that a device made. What is bound stays usable by draws after its release, as under COM. */
public abstract class Resource {
    private final Pool pool;
    private final int usage;
    private @Nullable Core owner;
    private boolean released;

    Resource(Pool pool, int usage) {
        check(pool != Pool.MANAGED || (usage & Usage.DYNAMIC) == 0, "a MANAGED resource cannot be DYNAMIC");
        this.pool = pool;
        this.usage = usage;
    }

    /** {@return where it lives} */
    public final Pool pool() {
        return pool;
    }

    /** {@return its {@link Usage} bits} */
    public final int usage() {
        return usage;
    }

    /** Gives it up. A second call does nothing, and nor does one on what the device holds. */
    public final void release() {
        if (!isHeldByDevice()) {
            retire();
        }
    }

    /** {@return whether it is the device's own swap chain, a back buffer or the automatic depth surface} */
    public boolean isHeldByDevice() {
        return false;
    }

    final void retire() {
        if (!released) {
            released = true;
            if (owner != null) {
                owner.forget(this);
            }
            onRelease();
        }
    }

    void onRelease() {}

    final void ownedBy(Core core) {
        owner = core;
    }

    final void checkLive() {
        check(!released, "the resource has been released");
    }
}
