package io.github.w3cs.device.trace;

import io.github.w3cs.binding.Value;
import java.util.Arrays;

/** A call as a trace holds it, which is filled in when it is made and when it returns. */
final class TracedCall {
    final long number;
    final String name;
    final Value[] arguments;
    Value result = Value.NULL;
    /** About how much memory its values take. */
    long bytes;

    TracedCall(long number, String name, int argumentCount) {
        this.number = number;
        this.name = name;
        arguments = new Value[argumentCount];
        Arrays.fill(arguments, Value.NULL);
    }

    /** Returns whether it gave a failing {@code HRESULT} when it was traced, and so did nothing. */
    boolean failed() {
        return result.content() instanceof Long code && code.intValue() < 0;
    }
}
