package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.MessageKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows one inspector the frames of a range, each with the reliable messages that lead up to it, and another the rest.
 * Those messages do not say which frame comes next, so they wait for it.
 */
public final class RangeFilter implements Inspector {
    private final FrameRange range;
    private final Inspector inside;
    private final Inspector outside;
    private final List<Consumer<Inspector>> waiting = new ArrayList<>();
    private @Nullable Inspector current;
    private int nextFrame = 1;

    /** Sorts what a decoder tells by a range. */
    public RangeFilter(FrameRange range, Inspector inside, Inspector outside) {
        this.range = range;
        this.inside = inside;
        this.outside = outside;
    }

    /** Passes on the messages that no frame has followed. */
    public void finish() {
        release(nextFrame);
    }

    @Override
    public void message(MessageInfo message) {
        current = range.equals(FrameRange.ALL) ? inside : null;
        if (message.header().kind() == MessageKind.FRAME) {
            release(message.header().frameNumber());
            nextFrame = message.header().frameNumber() + 1;
        }
        tell(to -> to.message(message));
    }

    @Override
    public void record(int opcode, int flags, Blob payload) {
        tell(to -> to.record(opcode, flags, payload));
    }

    @Override
    public void unit(UnitInfo unit) {
        tell(to -> to.unit(unit));
    }

    @Override
    public void command(int index) {
        tell(to -> to.command(index));
    }

    @Override
    public void defined(@Nullable Blob content) {
        tell(to -> to.defined(content));
    }

    @Override
    public boolean wantsElements() {
        return current != null && current.wantsElements();
    }

    @Override
    public void element(String read, String context, long value, double bits) {
        tell(to -> to.element(read, context, value, bits));
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        tell(to -> to.spent(source, predictor, bytes));
    }

    private void release(int frame) {
        Inspector chosen = range.contains(frame) ? inside : outside;
        current = chosen;
        waiting.forEach(call -> call.accept(chosen));
        waiting.clear();
    }

    private void tell(Consumer<Inspector> call) {
        if (current == null) {
            waiting.add(call);
        } else {
            call.accept(current);
        }
    }
}
