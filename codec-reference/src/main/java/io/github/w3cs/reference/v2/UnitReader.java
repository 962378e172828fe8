package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.v2.StreamReader.in;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what a unit holds: the "definition unit" and "Commands" of section 15. */
final class UnitReader {
    static final int PREDICTED = 0;
    static final int NAMED = 3;
    static final int ABSENT = 4;

    static final int MAX_DEFINITIONS = 1 << 20;

    private static final int TEMPLATE = 1;
    private static final int PREVIOUS = 2;

    private final OpenUnit open;
    private final Values stream;
    private final ConstantReader constants;
    private final IndexReader indices;
    private final Map<Entry, Entry> replacements = new HashMap<>();

    UnitReader(OpenUnit open) {
        this.open = open;
        this.stream = open.stream();
        this.constants = new ConstantReader(open);
        this.indices = new IndexReader(open);
    }

    void definitions(Resources.View resources) throws W3csException, Drop {
        for (int left = in(stream.number("DEFINITION_COUNT"), 0, MAX_DEFINITIONS); left > 0; left--) {
            long list = stream.number("DEFINITION_LIST");
            require(
                    list == Parts.RIGS || list == Parts.INDICES || list == Parts.VERTICES,
                    Rule.CODED_VALUE,
                    "a definition unit cannot define part " + list);
            Entry entry;
            if (list == Parts.RIGS) {
                entry = RigReader.read(open, in(stream.signed("ROWS"), 1, Entry.MAX_ROWS));
            } else if (stream.flag("STORED")) {
                Blob blob = Drop.unlessPresent(resources.blob(stream.raw(Integer.SIZE)), DropReason.MISSING_UNIT);
                entry = list == Parts.INDICES ? adoptIndices(blob) : new VertexReader(open).adopt(blob);
            } else {
                entry = define((int) list, null);
            }
            open.unit().list((int) list, entry);
        }
    }

    void commands(int kinds, Limits limits, IntConsumer starting) throws W3csException, Drop {
        Unit base = open.base();
        List<Unit.CommandParts> ofBase = base == null ? List.of() : base.commands;
        int n = ofBase.size();
        int count = in(n + stream.signed("COMMAND_COUNT"), 0, Integer.MAX_VALUE);
        limits.check(Limit.RECORDS, count);
        Unit.CommandParts previous = new Unit.CommandParts();
        int cursor = 0;
        boolean followed = true;
        for (int i = 0; i < count; i++) {
            starting.accept(i);
            followed = cursor < n && stream.flag("FOLLOWS", followed);
            Unit.CommandParts template = null;
            if (followed || (n > 0 && stream.flag("JUMPS"))) {
                int t = followed ? cursor : in(cursor + stream.signed("JUMP"), 0, n - 1L);
                template = ofBase.get(t);
                cursor = t + 1;
            }
            constants.startCommand(template);
            previous = command(template, previous, kinds);
            open.unit().commands.add(previous);
        }
    }

    private Unit.CommandParts command(Unit.@Nullable CommandParts ofBase, Unit.CommandParts previous, int kinds)
            throws W3csException, Drop {
        Unit.CommandParts command = new Unit.CommandParts();
        boolean any = stream.flag("SURPRISING", past(ofBase, previous, surprises -> !surprises.isEmpty()));
        for (int part : IntStream.range(Parts.CALL, Parts.FIRST_STATE + kinds).toArray()) {
            Entry ofTemplate = (ofBase == null ? previous : ofBase).parts[part];
            Entry entry = ofBase == null ? ofTemplate : replacements.getOrDefault(ofTemplate, ofTemplate);
            if (any && stream.flag("SURPRISE", part, past(ofBase, previous, surprises -> surprises.get(part)))) {
                command.surprises.set(part);
                int source = in(stream.tree(3, "SOURCE", part), PREDICTED, ABSENT);
                entry = switch (source) {
                    case PREDICTED -> entry;
                    case TEMPLATE -> ofTemplate;
                    case PREVIOUS -> previous.parts[part];
                    case NAMED -> open.name(part, Parts.use(part));
                    default -> null;
                };
                if (stream.flag("EDITED", part, source)) {
                    entry = define(part, entry);
                }
                if (ofBase != null && ofTemplate != null) {
                    replacements.put(ofTemplate, entry == null ? ofTemplate : entry);
                }
            }
            command.parts[part] = entry;
            open.unit().list(part, entry);
        }
        return command;
    }

    static int past(Unit.@Nullable CommandParts ofBase, Unit.CommandParts previous, Predicate<BitSet> wasSurprise) {
        return (ofBase == null ? 4 : wasSurprise.test(ofBase.surprises) ? 2 : 0)
                + (wasSurprise.test(previous.surprises) ? 1 : 0);
    }

    private Entry define(int part, @Nullable Entry source) throws W3csException, Drop {
        return switch (part) {
            case Parts.INDICES -> indices.read();
            case Parts.VERTICES -> new VertexReader(open).read((Entry.Vertices) source);
            default -> new TableReader(open, part, constants).read((Entry.Table) source);
        };
    }

    private Entry adoptIndices(Blob blob) throws W3csException {
        IndexFormat format = stream.flag("WIDE_INDICES") ? IndexFormat.INDEX32 : IndexFormat.INDEX16;
        require(blob.size() % format.bytes() == 0, Rule.CODED_VALUE, "an adopted blob is not whole indices");
        open.budget().spend(Entry.IndexList.cost(blob.size()));
        open.check().update(blob.backingArray());
        return new Entry.IndexList(new Indices(format, blob));
    }
}
