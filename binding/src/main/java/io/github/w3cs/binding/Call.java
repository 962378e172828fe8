package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

/** One call of a program. A method's argument 0 is its object. */
public final class Call {
    final Value[] arguments;
    final Value result;

    /** Makes a call that keeps the array. */
    public Call(Value[] arguments, Value result) {
        this.arguments = arguments;
        this.result = result;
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
}
