package io.github.w3cs.wire;

import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Surface;
import java.util.Arrays;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A value for each {@link Limit}. Immutable. */
@SuppressWarnings("EnumOrdinal") // read for every record
public final class Limits {
    /** The largest value of any limit. */
    public static final int MAX_VALUE = 1 << 30;

    /** The values that this library uses unless others are set. They lie above what games bring. */
    public static final Limits DEFAULT = of(Limit::defaultValue);

    /** The values of a peer whose HELLO states none. */
    public static final Limits BASELINE = of(Limit::baseline);

    private final int[] values;

    private Limits(int[] values) {
        this.values = values;
    }

    private static Limits of(ToIntFunction<Limit> value) {
        return new Limits(Arrays.stream(Limit.values()).mapToInt(value).toArray());
    }

    /** {@return for each limit the lower of its two values} */
    public Limits within(Limits other) {
        return of(limit -> Math.min(get(limit), other.get(limit)));
    }

    /** {@return the value of one limit} */
    public int get(Limit limit) {
        return values[limit.ordinal()];
    }

    /** {@return these limits with one set to a value from 1 to {@link #MAX_VALUE}} */
    public Limits with(Limit limit, int value) {
        if (value < 1 || value > MAX_VALUE) {
            throw new IllegalArgumentException(limit.key() + " must be from 1 to " + MAX_VALUE + ", not " + value);
        }
        int[] changed = values.clone();
        changed[limit.ordinal()] = value;
        return new Limits(changed);
    }

    /**
     * Refuses an amount past a limit.
     *
     * @throws W3csException naming the limit and the amount
     */
    public void check(Limit limit, long amount) throws W3csException {
        if (amount > get(limit)) {
            throw new W3csException(limit.rule(), amount + " is past the " + limit.key() + " limit of " + get(limit));
        }
    }

    /**
     * Refuses a frame whose surfaces a renderer should not be asked to allocate.
     *
     * @throws W3csException naming the limit and the amount
     */
    public void checkSurfaces(Frame frame) throws W3csException {
        Set<Surface> surfaces = frame.surfaces();
        long bytes = 0;
        for (Surface surface : surfaces) {
            check(Limit.TEXTURE_SIZE, surface.isBack() ? 0 : Math.max(surface.width(), surface.height()));
            bytes += surface.bytes();
        }
        check(Limit.SURFACES, surfaces.size());
        check(Limit.SURFACE_BYTES, bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Limits that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return "Limits" + Arrays.toString(values);
    }
}
