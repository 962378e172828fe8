package io.github.w3cs.inspect;

/**
 * One item of a draw's state, under Direct3D's names.
 *
 * @param group where it belongs, such as {@code Render states} or {@code Stage 0}
 * @param name such as {@code D3DRS_CULLMODE}
 * @param value such as {@code D3DCULL_NONE}
 * @param standard Direct3D's default
 * @param previous the value at the draw before, or the default at the first draw
 */
public record Setting(String group, String name, String value, String standard, String previous) {
    /** {@return whether the value is Direct3D's default} */
    public boolean isDefault() {
        return value.equals(standard);
    }

    /** {@return whether the draw before had another value} */
    public boolean isChanged() {
        return !value.equals(previous);
    }
}
