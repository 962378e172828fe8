package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.v2.Reals.bitlen;

import io.github.w3cs.wire.W3csException;

/** The residuals of one field's columns: the "Residuals" of section 14. */
final class Residuals {
    private static final int TOKENS = 63;

    /** Reads or writes the symbol of a row, and gives its token. */
    private interface TokenCoder {
        int code(int row, int shift, Object[] context) throws W3csException;
    }

    private final int[] stray;
    private final boolean[] zero;

    Residuals(int codedRows) {
        stray = new int[codedRows];
        zero = new boolean[codedRows];
    }

    int[] read(Values in, int set, int[] unit) throws W3csException {
        int[] tokens = tokens(set, unit, in.tree(6, "OPENING", set), (row, shift, context) -> {
            int s = in.symbol(context);
            return s == 0 ? 0 : 1 + (s - 1 + shift) % TOKENS;
        });
        int[] residuals = new int[tokens.length];
        for (int i = 0; i < tokens.length; i++) {
            residuals[i] = readLowBits(in, tokens[i]);
        }
        return residuals;
    }

    /** {@return the residual of a token} */
    static int readLowBits(Values in, int token) throws W3csException {
        if (token == 0) {
            return 0;
        }
        int low = lowBits(token);
        int bits = (int) in.raw(low + 1);
        int magnitude = ((token - 2 * low) << low) + (bits >> 1);
        return (bits & 1) != 0 ? -magnitude : magnitude;
    }

    static int tokenOf(int residual) {
        long magnitude = Math.abs((long) residual);
        int low = Math.max(bitlen(magnitude) - 2, 0);
        return (int) (magnitude >> low) + 2 * low;
    }

    static void writeLowBits(StreamWriter out, int residual) {
        if (residual != 0) {
            out.raw(Math.abs((long) residual) << 1 | (residual < 0 ? 1 : 0), lowBits(tokenOf(residual)) + 1);
        }
    }

    /** Writes residuals whose units are 0. */
    void write(StreamWriter out, int set, int[] residuals) throws W3csException {
        out.tree(0, 6, "OPENING", set);
        tokens(set, new int[residuals.length], 0, (row, shift, context) -> {
            int token = tokenOf(residuals[row]);
            out.symbol(token == 0 ? 0 : 1 + Math.floorMod(token - 1 - shift, TOKENS), context);
            return token;
        });
        for (int residual : residuals) {
            writeLowBits(out, residual);
        }
    }

    private int[] tokens(int set, int[] unit, int opening, TokenCoder coder) throws W3csException {
        int[] tokens = new int[unit.length];
        int mean = unit[0] + 8 * opening;
        int oldMean = mean;
        int density = 200;
        int oldDensity = density;
        for (int i = 0; i < tokens.length; i++) {
            int expected = Math.clamp((oldMean + stray[i] - unit[i] + 4) >> 3, 1, TOKENS);
            Object[] context = {"RESIDUAL", set, Math.min(expected, 8), oldDensity >> 6, zero[i]};
            tokens[i] = coder.code(i, Math.max(expected - 8, 0), context);
            oldMean = mean;
            oldDensity = density;
            zero[i] = tokens[i] == 0;
            density += ((zero[i] ? 0 : 255) - density) >> 3;
            if (!zero[i]) {
                int pull = Math.clamp(8L * tokens[i] + unit[i] - mean, -64, 64);
                mean += (pull + 4) >> 3;
                stray[i] = (stray[i] + pull) >> 1;
            }
        }
        return tokens;
    }

    private static int lowBits(int token) {
        return Math.max((token >> 1) - 1, 0);
    }
}
