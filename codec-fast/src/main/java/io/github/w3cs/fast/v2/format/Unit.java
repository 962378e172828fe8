package io.github.w3cs.fast.v2.format;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One coded message: a frame, or definitions sent reliably. History is kept and dropped by the unit. */
public final class Unit {
    /** How a unit travels. */
    public enum Kind {
        DEFINITIONS,
        RECOVERY,
        DISPOSABLE
    }

    /** Mostly its contexts. */
    private static final int OVERHEAD = 98_304;

    private static final int COMMAND_CHARGE = 128;
    private static final int LISTING_CHARGE = 8;
    private static final Entry[] NO_ENTRIES = {};

    public final int serial;
    public final Kind kind;
    public final int frameNumber;

    /** The coder's contexts: adapting while the unit is coded, then the start for units based on it. */
    public final int[] model;

    private final Entry[][] lists = new Entry[Parts.COUNT][];
    private final int[] sizes = new int[Parts.COUNT];

    /** The parts that its commands can have. Those of further kinds of state are absent. */
    public int width;

    /** {@link #width} parts for each command. */
    @Nullable
    Entry[] parts = NO_ENTRIES;

    /** For each command, a bit for each part that was not as predicted. */
    int[] surprises = {};

    /** For each command, a bit for each part that the command before it does not have. */
    int[] changes = {};

    /** Starts a unit from the contexts of its base. */
    public Unit(int serial, Kind kind, int frameNumber, @Nullable Unit base) {
        this.serial = serial;
        this.kind = kind;
        this.frameNumber = frameNumber;
        model = base == null ? Contexts.fresh() : base.model.clone();
        Arrays.fill(lists, NO_ENTRIES);
    }

    public boolean isFrame() {
        return kind != Kind.DEFINITIONS;
    }

    public boolean isReliable() {
        return kind != Kind.DISPOSABLE;
    }

    public int commands() {
        return surprises.length;
    }

    public @Nullable Entry part(int command, int part) {
        return part < width ? parts[command * width + part] : null;
    }

    public int size(int list) {
        return sizes[list];
    }

    public Entry entry(int list, int index) {
        return lists[list][index];
    }

    /** The parts in which a command differs from the one before, a bit for each. */
    public int changes(int command) {
        return changes[command];
    }

    /** Starts a command with the parts of the one before. */
    void repeat(int command) {
        if (command > 0) {
            System.arraycopy(parts, (command - 1) * width, parts, command * width, width);
        }
    }

    /**
     * Starts a command with the parts of a template, or their replacements, and returns those that may differ from the
     * command before. Where that had the template before, they are the few that changed in the base or were a surprise.
     */
    int inherit(int command, Unit base, int template, boolean inStep) {
        int all = (1 << width) - (1 << Parts.CALL);
        int stale = inStep ? all & (base.changes[template] | surprises[command - 1]) : all;
        repeat(command);
        for (int rest = stale; rest != 0; rest &= rest - 1) {
            int part = Integer.numberOfTrailingZeros(rest);
            Entry entry = base.part(template, part);
            parts[command * width + part] = entry == null || entry.replacement == null ? entry : entry.replacement;
        }
        return stale;
    }

    /** Lists a part of a command, which is now final. */
    void settle(int command, int part) {
        int at = command * width + part;
        Entry entry = parts[at];
        if (entry != (command == 0 ? null : parts[at - width])) {
            changes[command] |= 1 << part;
            if (entry != null) {
                list(part, entry);
            }
        }
    }

    /** Appends an entry to a list, unless it is there. */
    void list(int list, Entry entry) {
        if (entry.index < 0) {
            if (sizes[list] == lists[list].length) {
                lists[list] = Arrays.copyOf(lists[list], Math.max(16, 2 * sizes[list]));
            }
            entry.index = sizes[list]++;
            lists[list][entry.index] = entry;
        }
    }

    /** Bytes that the unit counts against the history budget, apart from its entries. */
    long charge() {
        long listed = 0;
        for (int size : sizes) {
            listed += size;
        }
        return OVERHEAD + (long) COMMAND_CHARGE * commands() + LISTING_CHARGE * listed;
    }

    /** Wipes the marks that coding left on the listed entries. */
    void close() {
        for (int list = 0; list < Parts.COUNT; list++) {
            for (int index = 0; index < sizes[list]; index++) {
                lists[list][index].index = -1;
            }
        }
    }
}
