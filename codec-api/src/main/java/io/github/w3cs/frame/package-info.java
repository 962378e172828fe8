/**
 * The immutable {@link io.github.w3cs.frame.Frame} and its parts: the input of encoders and renderers and the output of
 * decoders. Every part is checked when it is made, throwing {@link java.lang.IllegalArgumentException}, and compares by
 * content, floats by their bits. What needs several parts, such as the surfaces that a state binds, is checked when the
 * frame is made. Unchanged parts are shared, so {@code ==} is a useful shortcut.
 */
@NullMarked
package io.github.w3cs.frame;

import org.jspecify.annotations.NullMarked;
