package io.github.w3cs.device.core;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.passes.Tally;
import java.util.ArrayList;
import java.util.List;

/** {@code IDirect3DQuery9}. Nothing is rendered for it until its count is asked for. */
public final class DeviceQuery extends Resource {
    /** {@code D3DISSUE_END}. */
    public static final int END = 1;

    /** {@code D3DISSUE_BEGIN}. */
    public static final int BEGIN = 2;

    /** {@code D3DQUERYTYPE}. */
    public enum Type implements D3dValue {
        /** Tells that the device has taken all that came before. */
        EVENT(8),
        /** Counts the samples that pass the depth and stencil tests. */
        OCCLUSION(9);

        private final int id;

        Type(int id) {
            this.id = id;
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public String d3dName() {
            return "D3DQUERYTYPE_" + name();
        }
    }

    final List<Tally> tallies = new ArrayList<>();

    private final Queries queries;
    private final Type type;
    private final int id;

    DeviceQuery(Queries queries, Type type, int id) {
        super(Pool.MANAGED, 0);
        this.queries = queries;
        this.type = type;
        this.id = id;
    }

    /** {@return what it reports} */
    public Type getType() {
        return type;
    }

    /** {@return the id of its commands in frames} */
    public int id() {
        return id;
    }

    /** Begins a count, also again, or ends one. An event only ends, and a count that has not begun is 0. */
    public void issue(int flags) {
        checkLive();
        check(flags == END || (flags == BEGIN && type == Type.OCCLUSION), "the query cannot be issued in this way");
        if (type == Type.EVENT) {
            queries.journal.signal(id);
            return;
        }
        if (flags == BEGIN || !queries.isOpen(this)) {
            queries.empty(this);
        }
        queries.setOpen(this, flags == BEGIN);
    }

    /** {@return the count, or 1 for an event} It is never still on its way: a count is rendered before this returns. */
    public long getData() {
        checkLive();
        check(!queries.isOpen(this), "the query has not ended");
        return type == Type.EVENT ? 1 : VideoMemory.rendering(() -> queries.journal.count(tallies));
    }

    @Override
    void onRelease() {
        queries.release(this);
    }
}
