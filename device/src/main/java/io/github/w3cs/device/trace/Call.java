package io.github.w3cs.device.trace;

import static io.github.w3cs.device.D3dException.check;

import java.util.Arrays;

/** One call of a trace. A method's argument 0 is its object. */
final class Call {
    final long number;
    final String name;
    final Value[] arguments;
    Value result = Value.NULL;
    /** About how much memory its values take. */
    long bytes;

    Call(long number, String name, int argumentCount) {
        this.number = number;
        this.name = name;
        arguments = new Value[argumentCount];
        Arrays.fill(arguments, Value.NULL);
    }

    Value get(int index) {
        check(index < arguments.length, "the call has too few arguments");
        return arguments[index];
    }

    Value last() {
        return get(Math.max(0, arguments.length - 1));
    }

    int word(int index) {
        return get(index).word();
    }

    /** Returns whether it gave a failing {@code HRESULT} when it was traced, and so did nothing. */
    boolean failed() {
        return result.content() instanceof Long code && code.intValue() < 0;
    }
}
