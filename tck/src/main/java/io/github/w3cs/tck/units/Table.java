package io.github.w3cs.tck.units;

import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Slots of words, each followed by the words' rates. */
final class Table implements Entry {
    private static final int[] SLOTS = {
        0, 1024, 1024, 0, 0, 256, 264, 128, 256, 256, 1, 8, 8, 1, 1, 256, 16, 16, 224, 16, 16, 192, 6
    };
    private static final int[] WORDS = {0, 1, 1, 0, 0, 1, 1, 1, 16, 16, 17, 26, 1, 6, 4, 4, 4, 1, 4, 4, 1, 1, 4};

    final TreeMap<Integer, int[]> slots = new TreeMap<>();
    private final Unit unit;
    private final int part;

    private Table(Unit unit, int part, @Nullable Entry old) {
        this.unit = unit;
        this.part = part;
        if (old != null) {
            slots.putAll(((Table) old).slots);
        }
    }

    /** Edits a table of one-word slots until these slots have these words. */
    static Table reaching(Unit unit, int part, @Nullable Entry old, Map<Integer, Integer> wanted) {
        Table table = new Table(unit, part, old);
        List<Integer> differing = wanted.keySet().stream()
                .filter(slot -> table.word(slot) != Objects.requireNonNull(wanted.get(slot)))
                .sorted()
                .toList();
        return table.edit(
                differing,
                slot -> Objects.requireNonNull(wanted.get(slot)),
                slot -> wanted.getOrDefault(slot, 0) == 0 && unit.dice.flip());
    }

    /** Edits a few slots in any way. */
    static Table any(Unit unit, int part, @Nullable Entry old) {
        Dice dice = unit.dice;
        List<Integer> edited = Constants.areIn(part) && !dice.oneIn(4)
                ? List.of(0, 1, 2, 3, 4)
                : Stream.generate(() -> dice.among(0, 0, SLOTS[part] - 1, SLOTS[part] / 2))
                        .limit(dice.among(1, 1, 0, 3))
                        .distinct()
                        .sorted()
                        .toList();
        return new Table(unit, part, old)
                .edit(edited, slot -> dice.word(), slot -> dice.oneIn(Constants.areIn(part) ? 20 : 6));
    }

    private Table edit(List<Integer> edited, IntUnaryOperator words, IntPredicate unsets) {
        Coder out = unit.out;
        String k = Coder.at(WORDS[part] > 1 ? 0 : part < Unit.FIRST_KIND ? 1 : 2);
        out.number(Bound.EDIT_COUNT, k, edited.size(), SLOTS[part]);
        int next = 0;
        for (int slot : edited) {
            out.number(Bound.SLOT_GAP, k, slot - next, SLOTS[part] - 1 - next);
            next = slot + 1;
            if (slots.containsKey(slot) && out.flag("UNSETS" + part, unsets.test(slot))) {
                slots.remove(slot);
            } else if (Constants.areIn(part)) {
                slots.put(slot, unit.constants.write(part, slot, slots));
            } else if (WORDS[part] == 1) {
                int word = words.applyAsInt(slot);
                out.signed("WORD" + Math.min(part - 1, 2), (long) word - word(slot));
                slots.put(slot, new int[] {word, 0});
            } else {
                slots.put(slot, new Block(unit, part, slots.getOrDefault(slot, new int[2 * WORDS[part]])).write());
            }
        }
        return unit.define(this);
    }

    int word(int slot) {
        int[] words = slots.get(slot);
        return words == null ? 0 : words[0];
    }

    void addTo(StateBuilder state) {
        slots.forEach(
                (slot, words) -> state.set(List.of(StateKind.values()).get(part - Unit.FIRST_KIND), slot, words, 0));
    }

    @Override
    public byte[] content() {
        Bytes out = new Bytes();
        slots.forEach((slot, words) -> out.u32(slot).u32(Arrays.copyOf(words, WORDS[part])));
        return out.toArray();
    }

    @Override
    public long bytes() {
        return OVERHEAD + 12L * slots.size() * (1 + WORDS[part]);
    }
}
