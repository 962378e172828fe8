package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.StreamReader.in;

import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The unit that is being read, with all that the readers of its entries share. */
record OpenUnit(Unit unit, @Nullable Unit base, UnitHistory history, Values stream, Budget budget, CRC32 check) {
    /** {@return the entry that {@code name(list, use)} of section 15 gives} */
    Entry name(int list, int use) throws W3csException, Drop {
        int distance = in(stream.number("UNIT_DISTANCE", use), 0, unit.serial);
        List<Entry> entries = (distance == 0 ? unit : history.get(unit.serial - distance)).lists.get(list);
        return entries.get(stream.choice(entries.size()));
    }

    /** {@return the frames since the base, over which rates count} */
    int elapsed() {
        return base == null ? 1 : Math.max(1, unit.frameNumber - base.frameNumber);
    }
}
