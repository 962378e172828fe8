package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/** Where each syntax element's contexts start in a unit's model. */
final class Contexts {
    private static final int PARTS = Parts.COUNT;
    private static final int STYLES = 16;

    private static int next;

    static final int DEFINITION_COUNT = numbers(1);
    static final int DEFINITION_LIST = numbers(1);
    static final int STORED = flags(1);
    static final int COMMAND_COUNT = numbers(1);
    static final int FOLLOWS = flags(2);
    static final int JUMPS = flags(1);
    static final int JUMP = numbers(1);
    static final int SURPRISING = flags(6);
    static final int SURPRISE = flags(PARTS * 6);
    static final int SOURCE = flags(PARTS * 8);
    static final int EDITED = flags(PARTS * 8);
    static final int UNIT_DISTANCE = numbers(4);

    static final int EDIT_COUNT = numbers(3);
    static final int SLOT_GAP = numbers(3);
    static final int UNSETS = flags(PARTS);
    static final int MOVES_ON = flags(PARTS);
    static final int RIGID = flags(PARTS);
    static final int WORD_CHANGES = flags(PARTS * 32);
    static final int WORD = numbers(9);

    static final int WAY = flags(ConstantGuess.WAYS * ConstantGuess.WAYS * ConstantGuess.WAYS);
    static final int SAME_DONOR = flags(2);
    static final int DONOR = numbers(1);
    static final int SAME_BASIS = flags(1);
    static final int BASIS = numbers(1);

    static final int WIDE_INDICES = flags(1);
    static final int INDEX_COUNT = numbers(1);
    static final int INDEX_SYMBOL = flags(8 * 8 * 3 * 8);
    static final int FAR_INDEX = numbers(1);
    static final int HAS_COPIES = flags(1);
    static final int HAS_EARLIER = flags(1);
    static final int LITERAL_COUNT = numbers(1);
    static final int COPY_DISTANCE = numbers(1);
    static final int COPY_OFFSET = numbers(1);
    static final int COPY_LENGTH = numbers(1);

    static final int REFERENCE_COUNT = numbers(1);
    static final int PREDICTED_REFERENCE = flags(1);
    static final int FIELD_COUNT = numbers(1);
    static final int FIELD_KIND = numbers(1);
    static final int MAPPED = flags(1);
    static final int ROWS = numbers(1);
    static final int PERIOD = numbers(1);
    static final int MAP_SHIFTS = flags(2);
    static final int MAP_RETURNS = flags(2);
    static final int MAP_SHIFT = numbers(1);
    static final int COPY_OF = numbers(4);
    static final int HAS_RIG = flags(4);
    static final int NEW_RIG = flags(1);

    static final int IS_TWIN = flags(16);
    static final int TWIN_DISTANCE = numbers(1);
    static final int RIG_HAS_LINKS = flags(1);
    static final int LINK_COUNT = numbers(1);
    static final int LINK_GAP = numbers(1);
    static final int LINK_WEIGHT = numbers(1);

    static final int TERMS_AS_LEFT = flags(STYLES);
    static final int TERMS_AS_ABOVE = flags(STYLES);
    static final int TERM_COUNT = numbers(1);
    static final int TERM_EXPONENT = numbers(1);
    static final int TERM_TABLE = numbers(1);
    static final int TERM_OFFSET = numbers(1);
    static final int WEIGHT = numbers(1);
    static final int WHOLE_WEIGHT = numbers(1);
    static final int HAS_BIAS = flags(STYLES);
    static final int BIAS = numbers(1);
    static final int BIAS_EXPONENT = numbers(1);
    static final int QUANTISER = flags(STYLES * 2);
    static final int UNIT = numbers(1);
    static final int CORRECTION = flags(STYLES * 3 * 2);
    static final int ON_SPHERE = flags(3);
    static final int HAS_RESIDUALS = flags(STYLES);
    static final int ABSOLUTE = flags(STYLES);
    static final int OPENING = flags(3 * Distributions.SYMBOLS);

    /** From here on the model holds counts of symbols, and no longer flags. */
    static final int RESIDUALS = flags(Distributions.CONTEXTS * Distributions.SYMBOLS);

    private Contexts() {}

    static int[] fresh() {
        int[] model = new int[next];
        Arrays.fill(model, 0, RESIDUALS, Coder.FRESH_FLAG);
        return model;
    }

    /** Where the {@code index}th number of a group starts. */
    static int nth(int group, int index) {
        return group + index * Coder.NUMBER_CONTEXTS;
    }

    private static int flags(int count) {
        next += count;
        return next - count;
    }

    private static int numbers(int count) {
        return flags(count * Coder.NUMBER_CONTEXTS);
    }
}
