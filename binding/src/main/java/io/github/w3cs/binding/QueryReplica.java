package io.github.w3cs.binding;

import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.direct3d.Device9;
import org.jspecify.annotations.Nullable;

/**
 * Our query for one of the program's. An ended query keeps the commands that its count depends on. A traced program has
 * had its answers, so there a query lives only from its beginning to its end.
 */
final class QueryReplica {
    private final Device9 device;
    private final DeviceQuery.Type type;
    private final boolean isLive;
    private @Nullable DeviceQuery issued;

    QueryReplica(Device9 device, DeviceQuery.Type type, boolean isLive) {
        this.device = device;
        this.type = type;
        this.isLive = isLive;
    }

    void issue(int flags) {
        boolean begins = (flags & DeviceQuery.END) == 0;
        if (begins && type == DeviceQuery.Type.EVENT) {
            return;
        }
        DeviceQuery query = issued == null ? device.createQuery(type) : issued;
        issued = query;
        query.issue(begins ? DeviceQuery.BEGIN : DeviceQuery.END);
        if (!begins && !isLive) {
            release();
        }
    }

    long count() {
        return issued == null ? 0 : issued.getData();
    }

    void release() {
        if (issued != null) {
            issued.release();
            issued = null;
        }
    }
}
