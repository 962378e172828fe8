package io.github.w3cs.fuzz;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.reference.v2.StreamWriter;
import io.github.w3cs.reference.v2.Values;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntSupplier;

/**
 * Answers the reference decoder's reads of one version 2 unit with values that are mostly in bounds, and codes them. The
 * result is a stream that says just those values, whichever modes they combine.
 */
final class Improviser implements Values {
    private static final int ROWS = 12;
    private static final int WILD_RATE = 256;
    private static final int CALL = 1;
    private static final int BINDINGS = 2;
    private static final int VERTICES = 4;
    private static final int NAMED = 3;
    private static final int ABSENT = 4;
    private static final int FAR = 7;
    private static final int ALLOW_COPIES = 1 << 29;

    private final Choices input;
    private final Random noise;
    private final List<Integer> shape;
    private final StreamWriter out;
    /** Values that earlier ones have settled, by the name of their context. */
    private final Map<Object, Deque<Integer>> planned = new HashMap<>();
    /** The last value under each name. */
    private final Map<Object, Integer> last = new HashMap<>();

    private final List<Integer> rowsWithoutTwin = new ArrayList<>();
    private int rigRow;
    private int rigPlace;
    private boolean isFirstColumn;
    private boolean allowsCopies;
    private int check;

    Improviser(Choices input, List<Integer> shape, StreamWriter out) {
        this.input = input;
        this.noise = new Random(input.u8());
        this.shape = shape;
        this.out = out;
    }

    /** {@return what follows the six numbers of a unit's header} */
    byte[] checkAndStream() {
        return new Payload().words(check).bytes(out.finish()).toArray();
    }

    @Override
    public void finish(int statedCheck, int actualCheck) {
        check = actualCheck;
    }

    @Override
    public long raw(int bits) {
        long value = bits == Integer.SIZE && last("STORED") == 1 ? Units.BLOB_ID : noise.nextLong(1L << bits);
        last.remove("STORED");
        out.raw(value, bits);
        return value;
    }

    @Override
    public int symbol(Object... context) {
        int symbol = noise.nextInt(3) == 0 ? 0 : noise.nextInt(noise.nextInt(8) == 0 ? 64 : 12);
        out.symbol(symbol, context);
        return symbol;
    }

    @Override
    public int choice(int options) throws W3csException {
        int value = pick("choice", () -> noise.nextInt(Math.max(options, 1))) % Math.max(options, 1);
        out.choice(Math.abs(value), options);
        if (options == 0) {
            throw new W3csException(Rule.CODED_VALUE, "there is nothing to choose from");
        }
        return Math.abs(value);
    }

    @Override
    public int three(Object... context) {
        int value =
                input.below(context[0].equals("CORRECTION") && last("HAS_RIG") == 0 && !input.oneIn(WILD_RATE) ? 2 : 3);
        out.three(value, context);
        return value;
    }

    @Override
    public int tree(int depth, Object... context) {
        int value = pick(context[0], () -> switch ((String) context[0]) {
                    case "SOURCE" ->
                        context[1].equals(CALL)
                                ? ABSENT
                                : input.oneIn(16) ? NAMED : input.oneOf(List.of(0, 0, 1, 2, ABSENT));
                    case "INDEX_SYMBOL" ->
                        noise.nextInt(4) == 0 ? FAR : last("INDEX_SYMBOL") == 0 && has("FAR_INDEX") ? 1 : 0;
                    default -> input.u8();
                })
                & ((1 << depth) - 1);
        out.tree(value, depth, context);
        return value;
    }

    @Override
    public boolean flag(Object... context) {
        boolean bit =
                pick(context[0], () -> usualFlag((String) context[0], context.length > 1 ? context[1] : "") ? 1 : 0)
                        != 0;
        switch ((String) context[0]) {
            case "TERMS_AS_LEFT" -> isFirstColumn = (Integer) context[1] % 2 == 0;
            case "IS_TWIN" -> addRigRow(bit);
            case "RIG_HAS_LINKS" -> endTwins(bit);
            case "EDITED" -> planCall(bit && context[1].equals(CALL));
            default -> {}
        }
        out.flag(bit, context);
        return bit;
    }

    private boolean usualFlag(String name, Object index) {
        return switch (name) {
            case "SURPRISING" -> !has("SURPRISE") || !input.oneIn(4);
            case "SURPRISE" ->
                index.equals(CALL)
                        ? !has("SURPRISE") || input.oneIn(8)
                        : !index.equals(BINDINGS) && input.oneIn(index.equals(VERTICES) ? 2 : 5);
            case "EDITED" -> index.equals(CALL) || !input.oneIn(4);
            case "NEW_RIG" -> !has("RIG_HAS_LINKS") || input.oneIn(2);
            case "PREDICTED_REFERENCE", "HAS_RESIDUALS" -> !input.oneIn(4);
            case "HAS_EARLIER" -> has("HAS_EARLIER") && input.oneIn(2);
            case "STORED", "UNSETS", "HAS_RIG", "TERMS_AS_ABOVE" -> input.oneIn(4);
            case "IS_TWIN", "WORD_CHANGES", "MAP_SHIFTS", "MAP_RETURNS" -> noise.nextInt(3) == 0;
            default -> input.oneIn(2);
        };
    }

    @Override
    public long number(Object... context) {
        long value = Integer.toUnsignedLong(pick(context[0], () -> usualNumber((String) context[0])));
        switch ((String) context[0]) {
            case "REFERENCE_COUNT" -> last.remove("MAPPED");
            case "INDEX_COUNT" -> {
                allowsCopies |= value == ALLOW_COPIES;
                last.remove("COPY_LENGTH");
            }
            case "DEFINITION_LIST" -> last.remove("REFERENCE_COUNT");
            case "FIELD_COUNT" -> plan("FIELD_KIND", shape);
            case "COPY_OF" -> last.remove("HAS_RIG");
            case "TERM_COUNT" -> plan("TERM_TABLE", List.of(lastTable() == 0 ? 0 : 1 + input.below(lastTable())));
            default -> {}
        }
        out.number(value, context);
        return value;
    }

    private int usualNumber(String name) {
        return switch (name) {
            case "UNIT_DISTANCE" -> input.oneIn(6) ? 1 + input.below(2) : 0;
            case "DEFINITION_COUNT" -> input.below(4);
            case "DEFINITION_LIST" -> input.oneOf(List.of(VERTICES, VERTICES, 3, 0));
            case "EDIT_COUNT" -> input.oneIn(8) ? 0 : has("WAY") && input.oneIn(4) ? 5 : 1;
            case "DONOR", "BASIS" -> input.below(3);
            case "SLOT_GAP" -> input.oneIn(16) ? 1 : 0;
            case "INDEX_COUNT" -> !allowsCopies && input.oneIn(3) ? ALLOW_COPIES : input.below(20);
            case "LITERAL_COUNT" -> has("COPY_LENGTH") ? noise.nextInt(2) : 1;
            case "COPY_LENGTH" -> noise.nextInt(8) == 0 ? noise.nextInt(3) : 0;
            case "REFERENCE_COUNT" -> has("PERIOD") ? input.below(4) : input.oneIn(4) ? 1 : 0;
            case "FIELD_COUNT" -> shape.size() - 1;
            case "PERIOD" -> input.oneOf(List.of(0, 0, 0, 1, 3));
            case "COPY_OF" -> input.oneIn(4) ? lastTable() : 0;
            case "TERM_COUNT" -> lastTable() == 0 && isFirstColumn ? 0 : input.below(4);
            case "TWIN_DISTANCE" -> noise.nextInt(rigRow);
            case "LINK_COUNT" -> Math.min(rigPlace++, noise.nextInt(4));
            default -> 0;
        };
    }

    @Override
    public long signed(Object... context) {
        int value = pick(context[0], () -> switch ((String) context[0]) {
            case "COMMAND_COUNT" -> input.oneOf(List.of(1, 2, 3, 0, 1, 2, 0, -1));
            case "JUMP" -> -input.below(2);
            case "ROWS" -> last("REFERENCE_COUNT") == 0 ? ROWS : 0;
            case "WORD" ->
                noise.nextBoolean() ? noise.nextInt(99) - 49 : Float.floatToRawIntBits((float) noise.nextGaussian());
            case "FAR_INDEX" -> noise.nextInt(2);
            case "COPY_DISTANCE" -> has("COPY_LENGTH") ? noise.nextInt(2) : 1;
            case "COPY_OFFSET" -> noise.nextInt(2);
            case "MAP_SHIFT" -> input.oneOf(List.of(0, 0, 1, -1));
            case "TERM_OFFSET" -> lastTable() == 0 ? -1 : 0;
            case "TERM_EXPONENT", "BIAS_EXPONENT", "UNIT" -> input.oneIn(16) ? (byte) input.u8() : -input.below(12);
            case "BIAS", "WEIGHT", "LINK_WEIGHT" -> noise.nextInt(-2048, 2048);
            case "WHOLE_WEIGHT" -> noise.nextInt(-2, 3);
            default -> 0;
        });
        out.signed(value, context);
        return value;
    }

    private int pick(Object name, IntSupplier usual) {
        Deque<Integer> settled = planned.get(name);
        int value = settled != null && !settled.isEmpty() ? settled.remove() : usual.getAsInt();
        value = noise.nextInt(4) == 0 && input.oneIn(WILD_RATE) ? input.word() : value;
        last.put(name, value);
        return value;
    }

    private void plan(String name, List<Integer> values) {
        planned.put(name, new ArrayDeque<>(values));
    }

    /** A clear ignores its other parts, so with one any entries are legal, and the check still covers them. */
    private void planCall(boolean isCall) {
        if (isCall) {
            int stride = shape.stream()
                            .mapToInt(kind -> Math.max(kind, 1) * Float.BYTES)
                            .sum()
                    - (input.oneIn(4) ? 1 : 0);
            List<Integer> words = input.oneIn(4)
                    ? List.of(
                            Opcode.DRAW_PRIMITIVE.id(),
                            PrimitiveType.POINTLIST.id(),
                            Fvf.XYZ,
                            stride,
                            input.oneIn(4) ? input.word() : 0)
                    : List.of(
                            input.oneOf(List.of(Opcode.CLEAR, Opcode.CLEAR_RECTANGLES))
                                    .id(),
                            1,
                            Clear.TARGET);
            plan("EDIT_COUNT", List.of(words.size()));
            plan("SLOT_GAP", Collections.nCopies(words.size(), 0));
            plan("WORD", words);
        }
    }

    private void addRigRow(boolean isTwin) {
        rigRow++;
        if (!isTwin) {
            rowsWithoutTwin.add(rigRow);
        }
    }

    private void endTwins(boolean hasLinks) {
        rowsWithoutTwin.add(0);
        Collections.shuffle(rowsWithoutTwin, noise);
        plan("choice", hasLinks ? rowsWithoutTwin : List.of());
        rowsWithoutTwin.clear();
        rigRow = 0;
        rigPlace = 0;
    }

    private int lastTable() {
        return last("MAPPED") != 0 ? 1 : last("REFERENCE_COUNT");
    }

    private boolean has(String name) {
        return last.containsKey(name);
    }

    private int last(String name) {
        return last.getOrDefault(name, 0);
    }
}
