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
            write((AnsWriter) coder, set, mean, residuals, units, rows);
        }
    }

    private void write(AnsWriter writer, int set, int mean, int[] residuals, int[] units, int rows) {
        Forecast forecast = new Forecast(set, mean);
        int[] model = writer.model;
        int[] intervals = writer.reserve(3 * rows);
        int at = writer.count;
        for (int row = 0; row < rows; row++) {
            int token = token(residuals[row]);
            int expected = forecast.expected(notes[row], units[row]);
            int context = forecast.context(notes[row], expected);
            int symbol = token == 0 ? 0 : Forecast.rotate(token, Forecast.LAST_TOKEN - Forecast.shift(expected));
            distributions.refresh(context, model);
            intervals[at++] = distributions.interval(context, symbol);
            distributions.count(context, symbol, model);
            notes[row] = token == 0 ? forecast.learnZero(notes[row]) : forecast.learn(notes[row], units[row], token);
        }
        for (int row = 0; row < rows; row++) {
            int residual = residuals[row];
            int bits = lowBits(token(residual)) + 1;
            int value = Math.abs(residual) << 1 | residual >>> 31;
            if (bits > Coder.PRECISION) {
                bits -= Coder.PRECISION;
                intervals[at++] = AnsWriter.rawInterval(Coder.PRECISION, value >>> bits);
            }
            intervals[at] = AnsWriter.rawInterval(bits, value);
            at += (residual | -residual) >>> 31;
        }
        writer.count = at;
    }

    /** 0 to 3 are themselves; above, a token holds a magnitude's two leading bits and their place. */
    private static int token(int residual) {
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
