package io.github.w3cs.tck.testee;

/**
 * One read of a version 2 unit's coded stream.
 *
 * @param context its context in the specification, such as {@code WORD[0]}, or nothing if it has none or none is told
 * @param value what was read, with 1 and 0 for a flag
 */
public record Element(String context, long value) {
    /** Returns whether another decoder's read is the same, as far as both tell. */
    public boolean agreesWith(Element other) {
        return value == other.value && (context.isEmpty() || other.context.isEmpty() || context.equals(other.context));
    }

    @Override
    public String toString() {
        return (context.isEmpty() ? "bits" : context) + " = " + value;
    }
}
