package io.github.w3cs.tck.units;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.wire.Opcode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The body of a frame unit: its commands, each from a template. */
final class CommandWriter {
    private static final int PREDICTED = 0;
    private static final int NAMED = 3;
    private static final int ABSENT = 4;

    private final Unit unit;
    private final Coder out;
    private final Dice dice;
    private final List<CommandParts> base;
    private final UnitOptions options;
    private final Map<Entry, Entry> replacements = new HashMap<>();
    private CommandParts previous = new CommandParts();

    CommandWriter(Unit unit, List<CommandParts> base, UnitOptions options) {
        this.unit = unit;
        this.out = unit.out;
        this.dice = unit.dice;
        this.base = base;
        this.options = options;
    }

    void write(int count) {
        out.signed(Bound.COMMAND_COUNT, base.size(), count, 0, Integer.MAX_VALUE);
        int cursor = 0;
        boolean followed = true;
        for (int i = 0; i < count; i++) {
            followed = cursor < base.size() && out.flag("FOLLOWS" + followed, !dice.oneIn(3));
            boolean jumps = !followed && !base.isEmpty() && out.flag("JUMPS", dice.flip());
            cursor = jumps ? out.signed(Bound.JUMP, cursor, dice.below(base.size()), 0, base.size() - 1) : cursor;
            previous = followed || jumps ? command(base.get(cursor++), true) : command(previous, false);
            unit.commands.add(previous);
        }
    }

    private CommandParts command(CommandParts template, boolean inBase) {
        unit.constants.next(inBase ? template : new CommandParts());
        int parts = Unit.FIRST_KIND + unit.get(Unit.Header.KINDS);
        CommandParts command = new CommandParts();
        for (int part = Unit.CALL; part < parts; part++) {
            Entry own = template.entries.get(part);
            if (own != null) {
                command.entries.put(part, inBase ? replacements.getOrDefault(own, own) : own);
            }
        }
        boolean valid =
                IntStream.range(Unit.CALL, parts).allMatch(part -> command.accepts(part, command.entries.get(part)));
        int past = past(inBase, !template.surprises.isEmpty(), !previous.surprises.isEmpty());
        boolean any = out.flag("SURPRISING" + past, !valid || !dice.oneIn(4));
        for (int part = Unit.CALL; part < parts; part++) {
            Entry entry = command.entries.remove(part);
            Entry own = template.entries.get(part);
            past = past(inBase, template.surprises.contains(part), previous.surprises.contains(part));
            boolean wish = isDue(command, part, entry)
                    || (Constants.areIn(part) ? !dice.oneIn(4) : dice.oneIn(part < Unit.FIRST_KIND ? 2 : 3));
            if (any && out.flag("SURPRISE" + Coder.at(part, past), wish)) {
                command.surprises.add(part);
                entry = surprise(command, part, entry, own);
                if (inBase && own != null) {
                    replacements.put(own, entry == null ? own : entry);
                }
            }
            if (entry != null) {
                command.entries.put(part, entry);
                unit.list(part, entry);
            }
        }
        return command;
    }

    /** Whether the part cannot stay this entry. */
    private boolean isDue(CommandParts command, int part, @Nullable Entry entry) {
        return !command.accepts(part, entry)
                || (part == Unit.BINDINGS && !options.bindings().isEmpty());
    }

    private static int past(boolean inBase, boolean inTemplate, boolean inPrevious) {
        return (!inBase ? 4 : inTemplate ? 2 : 0) + (inPrevious ? 1 : 0);
    }

    private @Nullable Entry surprise(CommandParts command, int part, @Nullable Entry predicted, @Nullable Entry own) {
        out.mayBreak(Bound.SOURCE, () -> out.tree("SOURCE" + part, 3, dice.between(ABSENT + 1, 7)));
        int source = out.tree(
                "SOURCE" + part,
                3,
                dice.among(PREDICTED, PREDICTED, 1, 2, unit.canName(part, entry -> true) ? NAMED : 1, ABSENT));
        Entry entry = switch (source) {
            case PREDICTED -> predicted;
            case 1 -> own;
            case 2 -> previous.entries.get(part);
            case NAMED -> unit.name(part, part == Unit.VERTICES ? 1 : 3, any -> true);
            default -> null;
        };
        boolean wish = isDue(command, part, entry) || !dice.oneIn(3);
        return out.flag("EDITED" + Coder.at(part, source), wish) ? edit(command, part, entry) : entry;
    }

    private Entry edit(CommandParts command, int part, @Nullable Entry old) {
        return switch (part) {
            case Unit.CALL ->
                Table.reaching(unit, part, old, options.call().isEmpty() ? anyCall() : slots(options.call()));
            case Unit.BINDINGS ->
                Table.reaching(unit, part, old, options.bindings().isEmpty() ? anyBinding() : options.bindings());
            case Unit.INDICES -> IndexList.any(unit);
            case Unit.VERTICES ->
                Vertices.any(
                        unit, Objects.requireNonNullElseGet(command.shape(), () -> dice.pick(Vertices.SHAPES)), old);
            default -> Table.any(unit, part, old);
        };
    }

    private Map<Integer, Integer> anyBinding() {
        boolean shaded = !options.shaders().isEmpty();
        return shaded && dice.flip()
                ? Map.of(
                        State.SAMPLERS + dice.below(2),
                        dice.between(0, options.shaders().size()))
                : Map.of(
                        dice.among(0, 1, (shaded ? State.SAMPLERS : State.STAGES) - 1),
                        dice.between(0, options.textures().size()));
    }

    private Map<Integer, Integer> anyCall() {
        if (dice.oneIn(4)) {
            int opcode = (options.rectangles() && dice.flip() ? Opcode.CLEAR_RECTANGLES : Opcode.CLEAR).id();
            return slots(
                    List.of(opcode, 1, dice.word(), dice.word(), dice.floatBits(), dice.word(), dice.word(), 0, 9, -1));
        }
        int stride = Math.max(
                Meshes.POINT_BYTES,
                Integer.BYTES * Vertices.rowWords(dice.pick(Vertices.SHAPES)) - dice.among(0, 0, 0, 3));
        int minVertex = dice.among(0, 0, 5, 0x10000 - Vertices.FEWEST_ROWS);
        int points = PrimitiveType.POINTLIST.id();
        int color = new VertexElement(dice.among(0, 8), DeclType.D3DCOLOR, DeclUsage.COLOR, dice.below(16)).word();
        return slots(
                !options.shaders().isEmpty() && dice.flip()
                        ? List.of(CommandParts.DRAW, points, 0, stride, minVertex, 2, 0, color)
                        : List.of(CommandParts.DRAW, points, Fvf.XYZ, stride, minVertex));
    }

    private static Map<Integer, Integer> slots(List<Integer> words) {
        return IntStream.range(0, words.size()).boxed().collect(Collectors.toMap(slot -> slot, words::get));
    }
}
