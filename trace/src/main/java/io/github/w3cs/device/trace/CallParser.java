package io.github.w3cs.device.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the events of apitrace's grammar, and gives each call as it returns. */
final class CallParser {
    private record Signature(String name, int argumentCount) {}

    private static final int OLDEST_VERSION = 3; // of 2011, before apitrace could replay Direct3D
    private static final int THREADS_VERSION = 4;
    private static final int NEWEST_VERSION = 6;
    private static final int ENTER = 0;
    private static final int LEAVE = 1;
    private static final int END = 0;
    private static final int ARGUMENT = 1;
    private static final int RESULT = 2;
    private static final int THREAD = 3;
    private static final int BACKTRACE = 4;
    private static final int FLAGS = 5;
    private static final int LAST_FRAME_STRING = 3;
    private static final int LAST_FRAME_NUMBER = 5;
    private static final int MOST_ARGUMENTS = 256;
    private static final int MOST_OPEN_CALLS = 4096;
    private static final int MOST_STACK_FRAMES = 1 << 24;

    private final TraceInput in;
    private final ValueParser values;
    private final long version;
    private final Map<Integer, Signature> signatures = new HashMap<>();
    private final Map<Long, TracedCall> open = new HashMap<>();
    private final BitSet stackFrames = new BitSet();
    private long entered;

    CallParser(InputStream file, long memoryLimit) throws IOException {
        try {
            in = new TraceInput(Container.open(file));
            version = in.uint();
        } catch (IOException e) {
            throw new TraceException("the file is not an apitrace trace in Snappy, gzip, Brotli or Zstandard: "
                    + (e instanceof EOFException ? "it ends within its header" : e.getMessage()));
        }
        if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
            throw new TraceException(
                    "the file is not an apitrace trace of format 3 to 6: it claims " + Long.toUnsignedString(version));
        }
        values = new ValueParser(in, memoryLimit);
        if (version == NEWEST_VERSION) {
            in.uint(); // the semantic version
            while (in.skipString() > 0) {
                in.skipString(); // the value of a property
            }
        }
    }

    /**
     * Returns the next call that returns, or null at the end.
     *
     * @throws EOFException if the trace is cut
     */
    @Nullable
    TracedCall next() throws IOException {
        while (in.hasMore()) {
            int event = in.u8();
            if (event == ENTER) {
                enter();
            } else if (event == LEAVE) {
                TracedCall call = open.remove(in.uint());
                if (call == null) {
                    throw new TraceException("the trace is damaged: a call returns that was never made");
                }
                details(call);
                values.free(call);
                return call;
            } else {
                throw new TraceException("the trace is damaged: there is no event of type " + event);
            }
        }
        if (!open.isEmpty()) {
            throw new EOFException();
        }
        return null;
    }

    private void enter() throws IOException {
        if (version >= THREADS_VERSION) {
            in.uint();
        }
        int id = in.count(ValueParser.MOST_SIGNATURES, "functions");
        Signature signature = signatures.get(id);
        if (signature == null) {
            signature = new Signature(in.name(), in.count(MOST_ARGUMENTS, "arguments in a call"));
            for (int i = 0; i < signature.argumentCount(); i++) {
                in.skipString();
            }
            signatures.put(id, signature);
        }
        if (open.size() == MOST_OPEN_CALLS) {
            throw new TraceException("the trace has more than " + MOST_OPEN_CALLS + " calls that do not return");
        }
        var call = new TracedCall(entered++, signature.name(), signature.argumentCount());
        open.put(call.number, call);
        details(call);
    }

    private void details(TracedCall call) throws IOException {
        for (int detail = in.u8(); detail != END; detail = in.u8()) {
            switch (detail) {
                case ARGUMENT ->
                    call.arguments[in.count(call.arguments.length - 1L, "as an argument's number")] = values.read(call);
                case RESULT -> call.result = values.read(call);
                case THREAD, FLAGS -> in.uint();
                case BACKTRACE -> skipBacktrace();
                default -> throw new TraceException("the trace is damaged: there is no call detail of type " + detail);
            }
        }
    }

    private void skipBacktrace() throws IOException {
        for (int left = in.count(MOST_STACK_FRAMES, "stack frames"); left > 0; left--) {
            int id = in.count(MOST_STACK_FRAMES, "stack frames");
            for (int detail = stackFrames.get(id) ? END : in.u8(); detail != END; detail = in.u8()) {
                if (detail <= LAST_FRAME_STRING) {
                    in.skipString();
                } else if (detail <= LAST_FRAME_NUMBER) {
                    in.uint();
                } else {
                    throw new TraceException("the trace is damaged: there is no stack detail of type " + detail);
                }
            }
            stackFrames.set(id);
        }
    }
}
