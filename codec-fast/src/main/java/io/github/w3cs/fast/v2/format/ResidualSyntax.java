package io.github.w3cs.fast.v2.format;

import java.util.Arrays;

/**
 * Codes the residuals of a field, one column at a time: first a token for each, two to an octave,
 * then the low bits and sign of each. Most of a stream's time is spent here, so each direction has
 * its own loops.
 */
final class ResidualSyntax {
    private static final int OPENING_ROWS = 8;

    private final Distributions distributions = new Distributions();
    private int[] notes = {};
    private int[] places = {};
    private int nonZero;

    void startUnit() {
        distributions.forget();
    }

    void startField(int rows) {
        if (notes.length < rows) {
            notes = new int[rows];
            places = new int[rows];
        }
        Arrays.fill(notes, 0, rows, 0);
    }

    /** Codes {@code residuals}, whose units have the sizes {@code units}. */
    void code(Coder coder, int set, int[] residuals, int[] units, int rows) {
        int opening = coder.writing() ? opening(residuals, units, rows) : 0;
        int mean = units[0] + Forecast.TOKEN * coder.tree(Contexts.OPENING + set * Distributions.SYMBOLS, 6, opening);
        if (coder instanceof AnsReader reader) {
            reader.residuals(distributions, new Forecast(set, mean), notes, units, residuals, places, rows);
        } else {
            write((AnsWriter) coder, new Forecast(set, mean), residuals, units, rows);
        }
    }

    private void write(AnsWriter writer, Forecast forecast, int[] residuals, int[] units, int rows) {
        writer.reserve(3 * rows);
        nonZero = 0;
        for (int row = 0; (row = writeTokens(writer, forecast, residuals, units, row, rows)) < rows; ) {
            distributions.refresh(
                    forecast.context(notes[row], forecast.expected(notes[row], units[row])), writer.model);
        }
        int[] intervals = writer.reserve(0);
        int at = writer.count;
        for (int place = 0; place < nonZero; place++) {
            int residual = residuals[places[place]];
            int bits = lowBits(token(residual)) + 1;
            int value = Math.abs(residual) << 1 | residual >>> 31;
            if (bits > Coder.PRECISION) {
                bits -= Coder.PRECISION;
                intervals[at++] = AnsWriter.rawInterval(Coder.PRECISION, value >>> bits);
            }
            intervals[at++] = AnsWriter.rawInterval(bits, value);
        }
        writer.count = at;
    }

    /** Writes tokens up to the first whose context is stale, and returns its row. Like the reader's, it makes no call. */
    private int writeTokens(AnsWriter writer, Forecast saved, int[] residuals, int[] units, int from, int rows) {
        Forecast forecast = new Forecast(saved);
        int[] intervals = writer.reserve(0);
        int first = writer.count - from;
        int row = from;
        for (; row < rows; row++) {
            int note = notes[row];
            int expected = forecast.expected(note, units[row]);
            int context = forecast.context(note, expected);
            if (distributions.isStale(context)) {
                break;
            }
            int symbol = 0;
            if (residuals[row] == 0) {
                notes[row] = forecast.learnZero(note);
            } else {
                int token = token(residuals[row]);
                symbol = Forecast.rotate(token, Forecast.LAST_TOKEN - Forecast.shift(expected));
                notes[row] = forecast.learn(note, units[row], token);
                places[nonZero++] = row;
            }
            intervals[first + row] = distributions.interval(context, symbol);
            distributions.count(context, symbol, writer.model);
        }
        writer.count = first + row;
        saved.resume(forecast);
        return row;
    }

    /** 0 to 3 are themselves; above, a token holds a magnitude's two leading bits and their place. */
    static int token(int residual) {
        int magnitude = Math.abs(residual);
        int low = 30 - Integer.numberOfLeadingZeros(magnitude | 2);
        return 2 * low + (magnitude >>> low);
    }

    /** The bits of a magnitude that its token does not tell. */
    static int lowBits(int token) {
        return Math.max(0, (token >> 1) - 1);
    }

    /** The encoder's choice of a first expected token: the mean of the first few that are not zero. */
    private static int opening(int[] residuals, int[] units, int rows) {
        int sum = 0;
        int count = 0;
        for (int row = 0; row < rows && count < OPENING_ROWS; row++) {
            if (residuals[row] != 0) {
                sum += token(residuals[row]) + (units[row] - units[0]) / Forecast.TOKEN;
                count++;
            }
        }
        return Math.max(0, Math.min(sum / Math.max(count, 1), Forecast.LAST_TOKEN));
    }
}
