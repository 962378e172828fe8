package io.github.w3cs.inspect;

import io.github.w3cs.codec.Control;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Form;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The first place at which two frames part.
 *
 * @param command the number of the command, from 1; 0 if the frames differ in size
 * @param what what differs there, such as {@code D3DRS_CULLMODE} or {@code vertex 12 NORMAL0.x}
 * @param first its value in the first frame
 * @param second its value in the second
 */
public record Divergence(int command, String what, String first, String second) {
    /**
     * {@return where two frames first differ, if they do} A state that is set to its default equals one that was never
     * set, and of a clear's state only what decides its area counts.
     *
     * @param tolerance how far the second frame's vertices may be from the first's
     */
    public static Optional<Divergence> between(Frame first, Frame second, Tolerance tolerance) {
        return Optional.ofNullable(new FrameMatcher(first, second, tolerance).find());
    }

    /** {@return how far the codec may have moved the vertices of two streams apart: not at all, if both are captures} */
    public static Tolerance toleranceBetween(Control.Hello first, Control.Hello second) {
        return Stream.of(first, second)
                .filter(hello -> hello.form() == Form.WIRE)
                .map(hello -> Tolerance.ofProtocol(hello.protocol()))
                .max(Comparator.comparingDouble(tolerance -> tolerance.of(VertexLayout.Usage.TEXCOORD)))
                .orElse(Tolerance.EXACT);
    }

    @Override
    public String toString() {
        return (command == 0 ? "" : "command " + command + ": ") + what + " is " + first + " in the first and " + second
                + " in the second";
    }
}
