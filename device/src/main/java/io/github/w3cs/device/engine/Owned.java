package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Resource;
import io.github.w3cs.device.core.Usage;
import org.jspecify.annotations.Nullable;

/** A resource that its device counts until it is released. */
public abstract class Owned implements Resource {
    private final Pool pool;
    private final int usage;
    private @Nullable Core owner;
    private int priority;
    private boolean released;

    Owned(Pool pool, int usage) {
        check(pool != Pool.MANAGED || (usage & Usage.DYNAMIC) == 0, "a MANAGED resource cannot be DYNAMIC");
        this.pool = pool;
        this.usage = usage;
    }

    @Override
    public final Pool pool() {
        return pool;
    }

    @Override
    public final int usage() {
        return usage;
    }

    @Override
    public final int setPriority(int value) {
        int before = priority;
        priority = pool == Pool.MANAGED ? value : 0;
        return before;
    }

    @Override
    public final int getPriority() {
        return priority;
    }

    @Override
    public final void release() {
        if (!isHeldByDevice()) {
            retire();
        }
    }

    @Override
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
