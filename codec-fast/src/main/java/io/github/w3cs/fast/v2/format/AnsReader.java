package io.github.w3cs.fast.v2.format;

import io.github.w3cs.wire.Rule;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The reading side of the coder. */
public final class AnsReader extends Coder {
    private static final int TOKEN_BITS = 6;

    /** The stream, and one word more that can be fetched but not taken. */
    private final char[] words;

    private int at;
    private long state;
    private int nonZero;

    /** Reads what remains of a little-endian buffer, and adapts {@code model} in place. */
    public AnsReader(int[] model, ByteBuffer in) {
        super(model);
        Malformed.check(
                in.remaining() % 2 == 0 && in.remaining() >= STATE_BYTES,
                Rule.CODED_STREAM,
                "the coded stream is cut short");
        words = new char[in.remaining() / 2 + 1];
        in.asCharBuffer().get(words, 0, words.length - 1);
        for (; at < STATE_BYTES / 2; at++) {
            state |= (long) words[at] << (PRECISION * at);
        }
        Malformed.check(state >= LOW, Rule.CODED_STREAM, "the coded stream starts with a state that is too small");
    }

    @Override
    boolean writing() {
        return false;
    }

    @Override
    boolean bit(int context, boolean ignored) {
        int flag = model[context];
        int one = isOne(state, flag);
        take(withoutFlag(state, flag, one));
        model[context] = adapted(flag, one);
        return one != 0;
    }

    /** Fetches both children of a node while its flag is read, so that the next flag waits for no load. */
    @Override
    int tree(int contexts, int depth, int ignored) {
        long x = state;
        int node = 1;
        int flag = model[contexts + node];
        for (int level = 0; level < depth; level++) {
            int left = model[contexts + 2 * node];
            int right = model[contexts + 2 * node + 1];
            int one = isOne(x, flag);
            x = fed(withoutFlag(x, flag, one));
            model[contexts + node] = adapted(flag, one);
            node = 2 * node - one;
            flag = left ^ ((left ^ right) & one);
        }
        state = x;
        checkEnd();
        return node - (1 << depth);
    }

    private static int isOne(long x, int flag) {
        return ((flag >>> PRECISION) - 1 - (char) x) >> 31;
    }

    /** One product serves either value, and need not wait to know which. */
    private static long withoutFlag(long x, int flag, int one) {
        long chance = Integer.toUnsignedLong(flag) >>> PRECISION;
        long product = chance * (x >>> PRECISION);
        long ifZero = product + (char) x;
        return ifZero ^ ((ifZero ^ (x - chance - product)) & one);
    }

    @Override
    int shortRaw(int bits, int ignored) {
        int value = (char) state >>> (PRECISION - bits);
        take(withoutRaw(state, bits));
        return value;
    }

    @Override
    int symbol(Distributions distributions, int context, int ignored) {
        distributions.correctGuess(context, (char) state);
        int symbol = distributions.guess(context, (char) state);
        int interval = distributions.interval(context, symbol);
        take(narrowed(state, interval));
        return symbol;
    }

    /** Reads a column's residuals. {@code places} is scratch, for the row and token of each that is not zero. */
    void residuals(
            Distributions distributions,
            Forecast forecast,
            int[] notes,
            int[] units,
            int[] residuals,
            int[] places,
            int rows) {
        Arrays.fill(residuals, 0, rows, 0);
        nonZero = 0;
        for (int row = 0; (row = tokens(distributions, forecast, notes, units, places, row, rows)) < rows; ) {
            int expected = forecast.expected(notes[row], units[row]);
            int context = forecast.context(notes[row], expected);
            distributions.refresh(context, model);
            distributions.correctGuess(context, (char) state);
        }
        lowBits(places, residuals);
        checkEnd();
    }

    /**
     * Reads tokens up to the first whose context is stale or guesses wrong, and returns its row. The loop has no call
     * and no loop in it, for with either the JIT keeps every variable on the stack.
     */
    private int tokens(
            Distributions distributions, Forecast saved, int[] notes, int[] units, int[] places, int from, int rows) {
        Forecast forecast = new Forecast(saved);
        long x = state;
        int count = nonZero;
        int row = from;
        for (; row < rows; row++) {
            int note = notes[row];
            int unit = units[row];
            int expected = forecast.expected(note, unit);
            int context = forecast.context(note, expected);
            if (distributions.isStale(context)) {
                break;
            }
            if (forecast.expectsZero() && (char) x < distributions.interval(context, 0)) {
                x = narrowed(x, distributions.interval(context, 0));
                distributions.count(context, 0, model);
                notes[row] = forecast.learnZero(note);
            } else {
                int symbol = distributions.guess(context, (char) x);
                int interval = distributions.interval(context, symbol);
                if (!Distributions.holds(interval, (char) x)) {
                    break;
                }
                x = narrowed(x, interval);
                distributions.count(context, symbol, model);
                int token = Forecast.rotate(symbol, Forecast.shift(expected));
                notes[row] = forecast.learn(note, unit, token);
                places[count] = row << TOKEN_BITS | token;
                count += -token >>> 31;
            }
            x = fed(x);
        }
        state = x;
        nonZero = count;
        saved.resume(forecast);
        return row;
    }

    /** Reads the low bits and signs that turn tokens into residuals. */
    private void lowBits(int[] places, int[] residuals) {
        long x = state;
        for (int place = 0; place < nonZero; place++) {
            int token = places[place] & Forecast.LAST_TOKEN;
            int low = ResidualSyntax.lowBits(token);
            int bits = low + 1;
            int value = 0;
            if (bits > PRECISION) {
                bits -= PRECISION;
                value = (char) x << bits;
                x = fed(x >>> PRECISION);
            }
            value |= (char) x >>> (PRECISION - bits);
            x = fed(withoutRaw(x, bits));
            int sign = -(value & 1);
            residuals[places[place] >>> TOKEN_BITS] = (((token - 2 * low) << low | value >>> 1) ^ sign) - sign;
        }
        state = x;
    }

    @Override
    double bytesDone() {
        return 2 * at - Math.log((double) state / LOW) / Math.log(1 << Byte.SIZE);
    }

    /** Checks that the stream ends here. */
    public void finish() {
        Malformed.check(
                at == words.length - 1 && state == LOW,
                Rule.CODED_STREAM,
                "the coded stream does not end where its content does");
    }

    private static long narrowed(long x, long interval) {
        return (interval & 0xFFFF) * (x >>> PRECISION) + ((x & 0xFFFF) - ((interval >>> PRECISION) & 0xFFFF));
    }

    private static long withoutRaw(long x, int bits) {
        int rest = PRECISION - bits;
        return x >>> PRECISION << rest | (x & ((1 << rest) - 1));
    }

    /** A state with another word, if it needs one. Past the end come zeros, which {@link #checkEnd} refuses. */
    private long fed(long x) {
        return x >= LOW ? x : x << PRECISION | words[Math.min(at++, words.length - 1)];
    }

    private void take(long x) {
        state = fed(x);
        checkEnd();
    }

    private void checkEnd() {
        if (at >= words.length) {
            throw new Malformed(Rule.CODED_STREAM, "the coded stream ends too soon");
        }
    }
}
