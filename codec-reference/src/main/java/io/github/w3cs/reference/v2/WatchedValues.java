package io.github.w3cs.reference.v2;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.wire.W3csException;

/** Tells an inspector of each value that is read from a coded stream. */
final class WatchedValues implements Values {
    private final StreamReader stream;
    private final Inspector inspector;
    private double mark;

    private WatchedValues(StreamReader stream, Inspector inspector) {
        this.stream = stream;
        this.inspector = inspector;
        mark = stream.bitsTaken();
    }

    /** Returns the source of plain readers, and of watched ones for the units whose elements are wanted. */
    static Values.Source source(Inspector inspector) {
        return (codedStream, contexts, model) -> {
            var stream = new StreamReader(codedStream, contexts, model);
            return inspector.wantsElements() ? new WatchedValues(stream, inspector) : stream;
        };
    }

    @Override
    public long raw(int bits) throws W3csException {
        return tell("raw", stream.raw(bits));
    }

    @Override
    public boolean flag(Object... context) throws W3csException {
        return tell("flag", stream.flag(context) ? 1 : 0, context) != 0;
    }

    @Override
    public int tree(int depth, Object... context) throws W3csException {
        return (int) tell("tree", stream.tree(depth, context), context);
    }

    @Override
    public long number(Object... context) throws W3csException {
        return tell("number", stream.number(context), context);
    }

    @Override
    public long signed(Object... context) throws W3csException {
        return tell("signed", stream.signed(context), context);
    }

    @Override
    public int choice(int options) throws W3csException {
        return (int) tell("choice", stream.choice(options));
    }

    @Override
    public int three(Object... context) throws W3csException {
        return (int) tell("three", stream.three(context), context);
    }

    @Override
    public int symbol(Object... context) throws W3csException {
        return (int) tell("symbol", stream.symbol(context), context);
    }

    @Override
    public void finish(int statedCheck, int check) throws W3csException {
        stream.finish(statedCheck, check);
    }

    private long tell(String read, long value, Object... context) {
        StringBuilder name = new StringBuilder();
        for (Object step : context) {
            Object shown = step instanceof Boolean flag ? (Object) (flag ? 1 : 0) : step;
            name.append(name.isEmpty() ? shown : "[" + shown + "]");
        }
        double before = mark;
        mark = stream.bitsTaken();
        inspector.element(read, name.toString(), value, mark - before);
        return value;
    }
}
