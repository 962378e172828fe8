package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.passes.Tally;
import java.util.ArrayList;
import java.util.List;

/** A query, and the tallies that its count is the sum of. */
public final class IssuedQuery extends Owned implements DeviceQuery {
    final List<Tally> tallies = new ArrayList<>();

    private final Queries queries;
    private final Type type;
    private final int id;

    IssuedQuery(Queries queries, Type type, int id) {
        super(Pool.MANAGED, 0);
        this.queries = queries;
        this.type = type;
        this.id = id;
    }

    @Override
    public Type getType() {
        return type;
    }

    @Override
    public int id() {
        return id;
    }

    @Override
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

    @Override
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
