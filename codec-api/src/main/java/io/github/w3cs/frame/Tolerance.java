package io.github.w3cs.frame;

import io.github.w3cs.frame.VertexLayout.Usage;
import java.util.Objects;
import java.util.Optional;

/**
 * How far a decoded frame may be from its original. Only normals, texture coordinates and point sizes may differ. An
 * encoder stays closer still wherever that much would show.
 */
public enum Tolerance {
    /** Every bit is kept. */
    EXACT(0, 0),
    /** What version 1 promises. */
    V1(0.002, 0.002),
    /** What version 2 promises. */
    V2(0.001, 0.0002);

    private final double normal;
    private final double coordinate;

    Tolerance(double normal, double coordinate) {
        this.normal = normal;
        this.coordinate = coordinate;
    }

    /** {@return what a protocol version promises unless it is asked to be exact} */
    public static Tolerance ofProtocol(int protocol) {
        return protocol == 1 ? V1 : V2;
    }

    /** {@return the largest error in one float of an attribute} */
    public double of(Usage usage) {
        return !usage.isApproximable() ? 0 : usage == Usage.NORMAL ? normal : coordinate;
    }

    /** {@return the first difference beyond this tolerance, in words} */
    public Optional<String> difference(Frame original, Frame decoded) {
        int count = original.commands().size();
        if (original.number() != decoded.number()) {
            return differs("the frame number", original.number(), decoded.number());
        } else if (original.width() != decoded.width() || original.height() != decoded.height()) {
            return differs("the size", size(original), size(decoded));
        } else if (!original.cursor().equals(decoded.cursor())) {
            return differs("the cursor", original.cursor(), decoded.cursor());
        } else if (count != decoded.commands().size()) {
            return differs("the number of commands", count, decoded.commands().size());
        }
        for (int i = 0; i < count; i++) {
            Optional<String> found =
                    difference(original.commands().get(i), decoded.commands().get(i));
            if (found.isPresent()) {
                return Optional.of("command " + (i + 1) + ": " + found.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> difference(Command original, Command decoded) {
        if (!original.state().equals(decoded.state())) {
            return difference(original.state(), decoded.state());
        }
        if (original instanceof Draw a
                && decoded instanceof Draw b
                && a.vertices().size() == b.vertices().size()
                && a.layout().equals(b.layout())
                && a.withVertices(b.vertices()).equals(b)) {
            return difference(a.toleratedLayout(), a.vertices(), b.vertices());
        }
        return original.equals(decoded) ? Optional.empty() : differs("the command", original, decoded);
    }

    private static Optional<String> difference(State original, State decoded) {
        for (StateKind kind : StateKind.values()) {
            if (!original.table(kind).equals(decoded.table(kind))) {
                return differs("the state", original.table(kind), decoded.table(kind));
            }
        }
        for (int stage = 0; stage < Math.max(original.boundStages(), decoded.boundStages()); stage++) {
            Texture a = original.texture(stage);
            Texture b = decoded.texture(stage);
            if (!Objects.equals(a, b)) {
                return differs("texture " + stage, String.valueOf(a), String.valueOf(b));
            }
        }
        if (!Objects.equals(original.vertexShader(), decoded.vertexShader())) {
            return differs(
                    "the vertex shader",
                    String.valueOf(original.vertexShader()),
                    String.valueOf(decoded.vertexShader()));
        }
        return differs(
                "the pixel shader", String.valueOf(original.pixelShader()), String.valueOf(decoded.pixelShader()));
    }

    private Optional<String> difference(VertexLayout layout, Blob original, Blob decoded) {
        if (original.equals(decoded)) {
            return Optional.empty();
        }
        byte[] a = original.backingArray();
        byte[] b = decoded.backingArray();
        int stride = layout.stride();
        double[] allowed = new double[(stride + Float.BYTES - 1) / Float.BYTES];
        for (int word = 0; word < allowed.length; word++) {
            Usage usage = layout.usageAt(word * Float.BYTES);
            allowed[word] = usage == null ? 0 : of(usage);
        }
        for (int start = 0; start < a.length; start += stride) {
            for (int word = 0, at = start; word < allowed.length; word++, at += Float.BYTES) {
                if (allowed[word] > 0
                        && Math.abs((double) original.floatAt(at) - decoded.floatAt(at)) <= allowed[word]) {
                    continue;
                }
                for (int i = at, end = Math.min(at + Float.BYTES, start + stride); i < end; i++) {
                    if (a[i] != b[i]) {
                        String place = "byte " + (i - start) + " of vertex " + start / stride;
                        return allowed[word] == 0
                                ? differs(place, a[i] & 0xFF, b[i] & 0xFF)
                                : differs(
                                        "the " + layout.usageAt(i - start) + " at " + place,
                                        original.floatAt(at),
                                        decoded.floatAt(at));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static String size(Frame frame) {
        return frame.width() + "x" + frame.height();
    }

    private static Optional<String> differs(String what, Object expected, Object actual) {
        return Optional.of(what + " should be " + expected + " but is " + actual);
    }
}
