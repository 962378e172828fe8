package io.github.w3cs.fidelity;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How far each float of a draw's vertices may be from its original, by its place in the vertex in 32-bit words. */
public final class Budget {
    /** The budget that keeps every bit. */
    public static final Budget EXACT = new Budget(new float[0]);

    /** An error that once proved too large is cut by this much more than it must be, so that it seldom does again. */
    private static final int MARGIN = 4;

    private final float[] errors; // up to the last that is not 0

    private Budget(float[] errors) {
        this.errors = errors;
    }

    /** {@return the budget of these errors, none of them negative, which owns the array} */
    public static Budget adopt(float[] errors) {
        int words = errors.length;
        while (words > 0 && errors[words - 1] == 0) {
            words--;
        }
        return words == 0 ? EXACT : new Budget(words == errors.length ? errors : Arrays.copyOf(errors, words));
    }

    /** {@return the largest error in a word; 0 keeps every bit} */
    public float at(int word) {
        return word < errors.length ? errors[word] : 0;
    }

    /** {@return whether every bit is kept} */
    public boolean isExact() {
        return errors.length == 0;
    }

    /** {@return whether the position, which is the first three floats, may be off} */
    public boolean movesPosition() {
        return at(0) > 0;
    }

    /** {@return this budget with another error for the position} */
    public Budget withPosition(float error) {
        float[] changed = Arrays.copyOf(errors, Math.max(errors.length, Extent.AXES));
        Arrays.fill(changed, 0, Extent.AXES, error);
        return adopt(changed);
    }

    /** {@return whether whatever keeps to another budget keeps to this one} */
    public boolean allows(Budget spent) {
        for (int word = 0; word < spent.errors.length; word++) {
            if (spent.errors[word] > at(word)) {
                return false;
            }
        }
        return true;
    }

    /** {@return the largest budget that both allow} */
    public Budget and(Budget other) {
        return allows(other) ? other : tightened(other, 1);
    }

    /** {@return the budget with which to send vertices again, now that a draw allows less than this} */
    public Budget tightenedFor(Budget allowed) {
        return tightened(allowed, MARGIN);
    }

    /**
     * {@return a budget within this one that has one error, a power of two, for all its words}
     *
     * @param least words that allow less are exact
     */
    public Budget levelled(float least) {
        float lowest = Float.MAX_VALUE;
        for (float error : errors) {
            lowest = error >= least ? Math.min(lowest, error) : lowest;
        }
        float[] level = new float[errors.length];
        for (int word = 0; word < level.length; word++) {
            level[word] = errors[word] >= least ? Math.scalb(1f, Math.getExponent(lowest)) : 0;
        }
        return adopt(level);
    }

    /** {@return the largest error in any word} */
    public float largest() {
        float largest = 0;
        for (float error : errors) {
            largest = Math.max(largest, error);
        }
        return largest;
    }

    private Budget tightened(Budget allowed, int margin) {
        if (allowed.allows(this)) {
            return this;
        }
        float[] less = errors.clone();
        for (int word = 0; word < less.length; word++) {
            less[word] = less[word] > allowed.at(word) ? allowed.at(word) / margin : less[word];
        }
        return adopt(less);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Budget that && Arrays.equals(errors, that.errors);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(errors);
    }

    @Override
    public String toString() {
        return "Budget" + Arrays.toString(errors);
    }
}
