package io.github.w3cs.fast.v2.format;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A unit while it is coded: what every piece of its syntax works with. */
public final class OpenUnit {
    public final Unit unit;
    final @Nullable Unit base;
    final Coder coder;
    final Meter meter;
    final int maxCommands;

    /** The encoder's choices; null when decoding. */
    final @Nullable Script script;

    private final History history;
    private final CRC32 check = new CRC32();
    private long allowance;

    /** Whether a list of indices has said that copies are allowed, which takes a capability. */
    public boolean allowsCopies;

    public OpenUnit(
            Unit unit,
            @Nullable Unit base,
            History history,
            Coder coder,
            @Nullable Script script,
            Limits limits,
            Inspector inspector) {
        this.unit = unit;
        this.base = base;
        this.history = history;
        this.coder = coder;
        this.script = script;
        allowance = limits.get(Limit.BLOB_BYTES);
        maxCommands = limits.get(Limit.RECORDS);
        meter = new Meter(coder, inspector);
    }

    /** The CRC-32 of the vertices, indices and tables defined so far. */
    public int check() {
        return (int) check.getValue();
    }

    /** The frames since the base, over which rates count. */
    int elapsed() {
        return base == null ? 1 : Math.max(1, unit.frameNumber - base.frameNumber);
    }

    void verify(byte[] content, int length) {
        check.update(content, 0, length);
    }

    /** Accounts for memory before it is allocated. */
    public void spend(long bytes) {
        allowance -= bytes;
        Malformed.check(allowance >= 0, Rule.LIMIT_UNIT, "a unit decodes to more than the limit blob-bytes");
    }

    /** Codes which entry of a list, in this unit or a kept one, is meant. */
    Entry name(int list, boolean asReference, @Nullable Entry entry) {
        long place = 0;
        if (script != null && entry != null) {
            place = entry.index >= 0 ? (long) unit.serial << 32 | entry.index : script.placeOf(entry);
        }
        int kind = asReference ? 0 : list == Parts.VERTICES ? 1 : list == Parts.RIGS ? 2 : 3;
        int contexts = Contexts.nth(Contexts.UNIT_DISTANCE, kind);
        int distance = coder.upTo(contexts, unit.serial - (int) (place >> 32), unit.serial, "a unit distance");
        Unit holder = distance == 0 ? unit : history.require(unit.serial - distance);
        return holder.entry(list, coder.choice((int) place, holder.size(list), "the index of an entry"));
    }
}
