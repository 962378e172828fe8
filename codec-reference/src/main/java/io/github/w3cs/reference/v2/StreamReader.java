package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.v2.Reals.bitlen;

import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads values from a coded stream: section 14. */
final class StreamReader implements Values {
    static final long LOWEST_STATE = 1L << 32;

    private final ByteBuffer in;
    private final Context contexts;
    private final Model model;
    private long x;

    StreamReader(byte[] stream, Context contexts, Model model) throws W3csException {
        this.in = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN);
        this.contexts = contexts;
        this.model = model;
        require(stream.length % Short.BYTES == 0, Rule.CODED_STREAM, "the coded stream has an odd length");
        x = next() | next() << 16 | next() << 32;
        require(x >= LOWEST_STATE, Rule.CODED_STREAM, "the coded stream starts with too low a state");
    }

    /** {@return a value that must be within bounds; see rule 14.2} */
    static int in(long value, long lowest, long highest) throws W3csException {
        if (value < lowest || value > highest) {
            throw new W3csException(
                    Rule.CODED_VALUE, "a coded value of " + value + " is outside " + lowest + " to " + highest);
        }
        return (int) value;
    }

    @Override
    public void finish(int statedCheck, int check) throws W3csException {
        require(
                x == LOWEST_STATE && !in.hasRemaining(),
                Rule.CODED_STREAM,
                "the coded stream does not end with its unit");
        require(check == statedCheck, Rule.UNIT_CHECK, "what a unit defines does not match its CRC-32");
    }

    @Override
    public long raw(int bits) throws W3csException {
        long value = 0;
        for (int left = bits; left > 0; left -= 16) {
            int k = Math.min(left, 16);
            int piece = slot() >> (16 - k);
            take(piece << (16 - k), 1 << (16 - k));
            value = value << k | piece;
        }
        return value;
    }

    @Override
    public boolean flag(Object... context) throws W3csException {
        return flagAt(contexts.at(context));
    }

    @Override
    public int tree(int depth, Object... context) throws W3csException {
        return treeAt(contexts.at(context), depth);
    }

    @Override
    public long number(Object... context) throws W3csException {
        Context c = contexts.at(context);
        if (!flagAt(c.at("any"))) {
            return 0;
        }
        int n = in(treeAt(c, 6), 0, 51);
        return n == 0 ? 1 : ((flagAt(c.at("second", n)) ? 3L : 2L) << (n - 1)) + raw(n - 1);
    }

    @Override
    public long signed(Object... context) throws W3csException {
        long magnitude = number(context);
        return magnitude != 0 && flagAt(contexts.at(context).at("sign")) ? -magnitude : magnitude;
    }

    @Override
    public int choice(int options) throws W3csException {
        return in(raw(bitlen(Math.max(options - 1, 0))), 0, options - 1L);
    }

    @Override
    public int three(Object... context) throws W3csException {
        Context c = contexts.at(context);
        return !flagAt(c.at("first")) ? 0 : flagAt(c.at("second")) ? 2 : 1;
    }

    @Override
    public int symbol(Object... context) throws W3csException {
        Model.Symbols symbols = model.symbols(contexts.at(context));
        symbols.use();
        int s = 0;
        while (symbols.end(s) <= slot()) {
            s++;
        }
        take(symbols.start(s), symbols.end(s) - symbols.start(s));
        symbols.learn(s);
        return s;
    }

    /** {@return how many bits of the stream the reads so far have used up} */
    double bitsTaken() {
        return Byte.SIZE * in.position() - Math.log((double) x) / Math.log(2);
    }

    private boolean flagAt(Context c) throws W3csException {
        int chance = model.chance(c);
        boolean bit = slot() >= chance;
        take(bit ? chance : 0, bit ? Model.SLOTS - chance : chance);
        model.learn(c, bit);
        return bit;
    }

    private int treeAt(Context c, int depth) throws W3csException {
        int node = 1;
        for (int i = 0; i < depth; i++) {
            node = 2 * node + (flagAt(c.at("node", node)) ? 1 : 0);
        }
        return node - (1 << depth);
    }

    private int slot() {
        return (int) (x % Model.SLOTS);
    }

    /** Rule 14.1. */
    private void take(int start, int width) throws W3csException {
        x = width * (x >> 16) + slot() - start;
        if (x < LOWEST_STATE) {
            x = (x << 16) + next();
        }
    }

    private long next() throws W3csException {
        require(in.hasRemaining(), Rule.CODED_STREAM, "the coded stream ends before its unit");
        return Short.toUnsignedLong(in.getShort());
    }
}
