package io.github.w3cs.fast.v2.format;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Codes a unit: definitions, or commands as edits of the base's. */
public final class UnitSyntax {
    private static final int MAX_DEFINITIONS = 1 << 20;

    // Where a part that is not as predicted comes from.
    private static final int PREDICTED = 0;
    private static final int TEMPLATE = 1;
    private static final int PREVIOUS = 2;
    private static final int NAMED = 3;
    private static final int NOTHING = 4;

    private final VertexSyntax vertices = new VertexSyntax();
    private final TableSyntax tables = new TableSyntax();
    private final DrawnBlobs blobs = new DrawnBlobs();
    private final List<Entry> replaced = new ArrayList<>();
    private final @Nullable Entry[] sources = new Entry[NOTHING + 1];

    /** Codes a unit whose commands have so many kinds of state. {@code stored} gives a reliable blob by id. */
    public void code(OpenUnit open, int kinds, IntFunction<Blob> stored) {
        vertices.startUnit();
        try {
            if (open.unit.isFrame()) {
                commands(open, Parts.FIRST_STATE + kinds);
            } else {
                definitions(open, stored);
            }
        } finally {
            blobs.after(open.unit);
            open.unit.close();
            replaced.forEach(entry -> entry.replacement = null);
            replaced.clear();
            Arrays.fill(sources, null);
        }
    }

    private void definitions(OpenUnit open, IntFunction<Blob> stored) {
        Script script = open.script;
        Coder coder = open.coder;
        int count = script == null ? 0 : script.items();
        count = coder.upTo(Contexts.DEFINITION_COUNT, count, MAX_DEFINITIONS, "a definition count");
        for (int item = 0; item < count; item++) {
            int list = coder.upTo(
                    Contexts.DEFINITION_LIST, script == null ? 0 : script.listOf(item), Parts.VERTICES, "a list");
            Malformed.check(
                    list == Parts.RIGS || list >= Parts.INDICES,
                    Rule.CODED_VALUE,
                    "a table is defined outside a command");
            int id = script == null ? 0 : script.storedAs(item);
            if (list != Parts.RIGS && coder.bit(Contexts.STORED, id != 0)) {
                open.unit.list(list, open.meter.defined(adopt(open, item, list, stored.apply((int)
                        coder.raw(Integer.SIZE, id)))));
            } else {
                open.unit.list(list, open.meter.defined(define(open, item, list, null)));
            }
        }
    }

    /** Makes an entry of a reliable blob, which the receiver may have had from a content pack. */
    private static Entry adopt(OpenUnit open, int item, int list, Blob blob) {
        Script script = open.script;
        Entry entry = list == Parts.INDICES
                ? IndexSyntax.adopt(open, blob, script == null ? null : script.indices(item))
                : VertexSyntax.adopt(open, blob, script == null ? new Shape() : script.shape(item));
        open.verify(blob.backingArray(), blob.size());
        open.meter.charge("predictors", "references");
        if (script != null) {
            script.defined(item, list, entry);
        }
        return entry;
    }

    private void commands(OpenUnit open, int parts) {
        Script script = open.script;
        Coder coder = open.coder;
        Unit unit = open.unit;
        Unit base = open.base;
        int choices = base == null ? 0 : base.commands();
        int count = script == null ? 0 : script.items();
        count = coder.near(Contexts.COMMAND_COUNT, count, choices, 0, Integer.MAX_VALUE, "the command count");
        Malformed.check(
                count <= open.maxCommands, Rule.LIMIT_RECORDS, "a unit has more commands than the limit records");
        unit.width = parts;
        unit.parts = new Entry[count * parts];
        unit.surprises = new int[count];
        unit.changes = new int[count];
        int cursor = 0;
        int followed = 1;
        int lastChosen = -1;
        for (int command = 0; command < count; command++) {
            open.meter.startCommand(command);
            int chosen = script == null ? 0 : script.template(command);
            followed = cursor < choices && coder.bit(Contexts.FOLLOWS + followed, chosen == cursor) ? 1 : 0;
            if (followed == 1) {
                chosen = cursor;
            } else if (choices > 0 && coder.bit(Contexts.JUMPS, chosen >= 0)) {
                chosen = coder.near(Contexts.JUMP, chosen, cursor, 0, choices - 1, "a command of the base");
            } else {
                chosen = -1;
            }
            tables.constants.startCommand(command, chosen);
            if (base != null && chosen >= 0) {
                int stale = unit.inherit(command, base, chosen, lastChosen >= 0 && chosen == lastChosen + 1);
                command(open, command, base, chosen, base.surprises[chosen], stale);
                cursor = chosen + 1;
            } else {
                unit.repeat(command);
                command(open, command, unit, command - 1, -1, 0);
            }
            lastChosen = chosen;
        }
        open.meter.charge("commands", "edits");
    }

    /**
     * Codes one command, whose parts have been predicted from command {@code index} of {@code holder}, if that is not
     * negative. {@code earlier} is the template's surprises, or -1 if that is not the base's. Only the parts in {@code
     * stale} may differ from those of the command before.
     */
    private void command(OpenUnit open, int command, Unit holder, int index, int earlier, int stale) {
        Unit unit = open.unit;
        Script script = open.script;
        int parts = unit.width;
        int wrong = 0;
        for (int part = Parts.CALL; script != null && part < parts; part++) {
            wrong |= script.fits(command, part, unit.part(command, part)) ? 0 : 1 << part;
        }
        int before = command == 0 ? 0 : unit.surprises[command - 1];
        if (!open.coder.bit(Contexts.SURPRISING + past(earlier, before, -1), wrong != 0)) {
            for (int rest = stale; rest != 0; rest &= rest - 1) {
                unit.settle(command, Integer.numberOfTrailingZeros(rest));
            }
            return;
        }
        for (int part = Parts.CALL; part < parts; part++) {
            int flag = 1 << part;
            if (open.coder.bit(Contexts.SURPRISE + 6 * part + past(earlier, before, flag), (wrong & flag) != 0)) {
                unit.surprises[command] |= flag;
                sources[PREDICTED] = unit.part(command, part);
                Entry template = index < 0 ? null : holder.part(index, part);
                sources[TEMPLATE] = template;
                sources[PREVIOUS] = command == 0 ? null : unit.part(command - 1, part);
                Entry entry = part(open, command, part);
                unit.parts[command * parts + part] = entry;
                replace(earlier < 0 ? null : template, entry);
                unit.settle(command, part);
            } else if ((stale & flag) != 0) {
                unit.settle(command, part);
            }
        }
    }

    private static int past(int earlier, int before, int flags) {
        return (earlier < 0 ? 4 : (earlier & flags) != 0 ? 2 : 0) + ((before & flags) != 0 ? 1 : 0);
    }

    /** What changed once, such as the camera, is expected to change alike wherever the base has it. */
    private void replace(@Nullable Entry old, @Nullable Entry now) {
        if (old != null) {
            old.replacement = now;
            replaced.add(old);
        }
    }

    private @Nullable Entry part(OpenUnit open, int item, int part) {
        Script script = open.script;
        int source = script == null ? 0 : unchangedSource(script, item, part);
        boolean edited = source < 0;
        if (script != null && edited) {
            source = editedSource(script, item, part);
        }
        int contexts = 8 * part;
        source = open.coder.tree(Contexts.SOURCE + contexts, 3, source);
        Malformed.check(source <= NOTHING, Rule.CODED_VALUE, "a part has an unknown source");
        Entry entry = source == NAMED ? open.name(part, false, sources[NAMED]) : sources[source];
        edited = open.coder.bit(Contexts.EDITED + contexts + source, edited);
        open.meter.charge("commands", "edits");
        return edited ? define(open, item, part, entry) : entry;
    }

    private int unchangedSource(Script script, int item, int part) {
        if (script.fits(item, part, null)) {
            return NOTHING;
        }
        for (int source = TEMPLATE; source <= PREVIOUS; source++) {
            if (script.fits(item, part, sources[source])) {
                return source;
            }
        }
        sources[NAMED] = script.find(item, part);
        return sources[NAMED] == null ? -1 : NAMED;
    }

    private int editedSource(Script script, int item, int part) {
        if (part == Parts.INDICES || part == Parts.VERTICES) {
            return TEMPLATE;
        }
        int[] wanted = script.cells(item, part);
        int step = Parts.words(part) + 1;
        int fromTemplate = tables.findEdits(table(sources[TEMPLATE]).cells, wanted, step);
        return tables.findEdits(table(sources[PREVIOUS]).cells, wanted, step) < fromTemplate ? PREVIOUS : TEMPLATE;
    }

    private Entry define(OpenUnit open, int item, int list, @Nullable Entry from) {
        Script script = open.script;
        Entry entry = switch (list) {
            case Parts.VERTICES -> {
                VertexEntry predicted = (VertexEntry) from;
                yield vertices.code(
                        open, script == null ? new VertexPlan() : script.vertices(item, predicted), predicted);
            }
            case Parts.INDICES -> IndexSyntax.code(open, script == null ? null : script.indexPlan(item));
            case Parts.RIGS -> {
                Rig given = script == null ? null : script.rig(item);
                int rows = given == null ? 0 : given.twins.length;
                yield RigSyntax.code(
                        open, given, open.coder.near(Contexts.ROWS, rows, 0, 1, VertexPlan.MAX_ROWS, "a vertex count"));
            }
            default -> tables.code(open, list, table(from), script == null ? null : script.cells(item, list));
        };
        if (script != null) {
            script.defined(item, list, entry);
        }
        return entry;
    }

    private static TableEntry table(@Nullable Entry entry) {
        return entry == null ? TableEntry.EMPTY : (TableEntry) entry;
    }
}
