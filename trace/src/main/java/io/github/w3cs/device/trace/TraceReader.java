package io.github.w3cs.device.trace;

import io.github.w3cs.binding.Binding;
import io.github.w3cs.binding.Call;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.frame.Frame;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an apitrace file as a stream, and replays its Direct3D 8 and 9 calls on the devices. Each {@code Present} of
 * any swap chain gives a frame, numbered from 1. Calls that failed when they were traced are left out.
 */
public final class TraceReader implements Closeable {
    /** The memory that resources, the frame being drawn and one call's arguments may each take, unless another is given. */
    public static final long MEMORY_LIMIT = 1 << 30;

    private static final int MOST_KINDS_SKIPPED = 1000;
    private static final Pattern OPENGL = Pattern.compile("(gl|egl|wgl|CGL)[A-Z].*");
    private static final Pattern OTHER_DIRECTX = Pattern.compile("I?(DXGI|D3D1[012]|DirectDraw|CreateDXGI|D2D1).*");

    /**
     * Calls of one name that were left out.
     *
     * @param name the function or method
     * @param firstCall the number of the first, as {@code apitrace dump} shows it
     * @param reason why the first was left out
     * @param count how many there were
     */
    public record Skipped(String name, long firstCall, String reason, long count) {}

    private final InputStream file;
    private final boolean keepGoing;
    private final long memoryLimit;
    private final Binding binding;
    private final Map<String, Consumer<Call>> handlers = new HashMap<>();
    private final Map<String, Skipped> skipped = new LinkedHashMap<>();
    private @Nullable WindowSizes parser;
    private @Nullable Frame presented;
    private long calls;
    private boolean ended;
    private boolean truncated;

    /**
     * Reads a trace, and closes it when it is closed.
     *
     * @param file the bytes of the file
     * @param keepGoing whether to leave out a call that cannot be replayed, rather than to stop at it
     */
    public TraceReader(InputStream file, boolean keepGoing) {
        this(file, keepGoing, MEMORY_LIMIT);
    }

    /** Reads a trace within another {@linkplain #MEMORY_LIMIT memory limit}. */
    public TraceReader(InputStream file, boolean keepGoing, long memoryLimit) {
        this.file = file;
        this.keepGoing = keepGoing;
        this.memoryLimit = memoryLimit;
        binding = new Binding(frame -> presented = frame, memoryLimit, false);
    }

    /**
     * {@return the next whole frame, or null at the end or where the trace {@linkplain #isTruncated is cut}}
     *
     * @throws TraceException if the trace cannot go on; later calls then return null
     */
    public @Nullable Frame next() throws IOException {
        try {
            while (presented == null && !ended) {
                parser = parser == null ? new WindowSizes(new CallParser(file, memoryLimit)) : parser;
                TracedCall call = parser.next();
                if (call == null) {
                    ended = true;
                } else {
                    replay(call);
                }
            }
        } catch (EOFException e) {
            ended = true;
            truncated = true;
        } catch (IOException e) {
            ended = true;
            presented = null;
            throw e;
        }
        Frame frame = presented;
        presented = null;
        return frame;
    }

    /** {@return whether the trace has turned out to end within a call or a chunk} */
    public boolean isTruncated() {
        return truncated;
    }

    /** {@return how many calls have been read} */
    public long calls() {
        return calls;
    }

    /** {@return the calls that were left out so far, in the order of the first of each name} */
    public List<Skipped> skipped() {
        return List.copyOf(skipped.values());
    }

    @Override
    public void close() throws IOException {
        ended = true;
        binding.close();
        file.close();
    }

    private void replay(TracedCall call) throws TraceException {
        calls++;
        Consumer<Call> handler = handler(call.name);
        try {
            if (!call.failed()) {
                handler.accept(new Call(call.arguments, call.result));
            }
        } catch (D3dException e) {
            String reason = String.valueOf(e.getMessage());
            if (!keepGoing || skipped.size() == MOST_KINDS_SKIPPED) {
                throw new TraceException(describe(call) + reason, !keepGoing);
            }
            skipped.merge(
                    call.name,
                    new Skipped(call.name, call.number, reason, 1),
                    (first, next) -> new Skipped(first.name(), first.firstCall(), first.reason(), first.count() + 1));
        }
        if (binding.isOverLimit()) {
            throw new TraceException(
                    describe(call) + "the resources or the frame are past the limit of " + memoryLimit + " bytes");
        }
    }

    private Consumer<Call> handler(String name) throws TraceException {
        Consumer<Call> known = handlers.get(name);
        if (known != null) {
            return known;
        }
        if (OPENGL.matcher(name).matches()) {
            throw new TraceException(
                    "this is an OpenGL trace (it calls " + name + "); only Direct3D 8 and 9 can be imported");
        }
        if (OTHER_DIRECTX.matcher(name).matches()) {
            throw new TraceException("this is a trace of another DirectX (it calls " + name
                    + "); only Direct3D 8 and 9 can be imported");
        }
        return handlers.computeIfAbsent(name, binding::find);
    }

    private static String describe(TracedCall call) {
        return "call " + call.number + ", " + call.name + ": ";
    }
}
