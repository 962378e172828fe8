package io.github.w3cs.cli.support;

import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Blob;
import org.jspecify.annotations.Nullable;

/**
 * Shows a decoder's work, short of syntax elements, to two inspectors.
 *
 * @param first who is told first
 * @param second who is told next
 */
public record BothInspectors(Inspector first, Inspector second) implements Inspector {
    @Override
    public void message(MessageInfo message) {
        first.message(message);
        second.message(message);
    }

    @Override
    public void record(int opcode, int flags, Blob payload) {
        first.record(opcode, flags, payload);
        second.record(opcode, flags, payload);
    }

    @Override
    public void unit(UnitInfo unit) {
        first.unit(unit);
        second.unit(unit);
    }

    @Override
    public void command(int index) {
        first.command(index);
        second.command(index);
    }

    @Override
    public void defined(@Nullable Blob content) {
        first.defined(content);
        second.defined(content);
    }

    @Override
    public void spent(String source, String predictor, double bytes) {
        first.spent(source, predictor, bytes);
        second.spent(source, predictor, bytes);
    }
}
