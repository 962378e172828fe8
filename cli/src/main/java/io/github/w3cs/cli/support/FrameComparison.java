package io.github.w3cs.cli.support;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.codec.Fallbacks;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the frames of a stream against those of its original, matched by number. */
public final class FrameComparison {
    private static final int TOLD = 10;

    private final Terminal terminal;
    private final boolean subset;
    private final JsonArray told = new JsonArray();
    private final Fidelity fidelity;
    private @Nullable Tolerance tolerance;
    private @Nullable Frame expected;
    private long differences;

    /** Compares at a fidelity. That of positions takes a tolerance, or null for what the stream's version promises. */
    public FrameComparison(Terminal terminal, Fidelity fidelity, @Nullable Tolerance tolerance, boolean subset) {
        this.terminal = terminal;
        this.fidelity = fidelity;
        this.tolerance = fidelity == Fidelity.EXACT ? Tolerance.EXACT : tolerance;
        this.subset = subset;
    }

    /**
     * Reads both streams to the end, the original on another thread, and tells of the first few differences.
     *
     * @param also is given each frame of the stream
     */
    public void run(FrameSource original, FrameSource stream, Consumer<Frame> also) throws IOException {
        Frame frame = stream.next();
        expected = original.next();
        Tolerance allowed =
                tolerance == null ? Tolerance.ofProtocol(stream.hello().protocol()) : tolerance;
        tolerance = allowed;
        Fidelity.Check check = fidelity == Fidelity.PICTURE
                ? fidelity.newCheck(stream.hello().protocol())
                : (one, other, _) -> allowed.difference(one, other);
        try (Backlog backlog = Backlog.inOrder()) {
            for (; frame != null; frame = stream.next()) {
                Frame actual = frame;
                backlog.add(() -> compare(original, actual, check));
                also.accept(actual);
            }
            backlog.finish();
        }
        for (; expected != null && !subset; expected = original.next()) {
            differs(expected, "it is missing");
        }
    }

    private void compare(FrameSource original, Frame actual, Fidelity.Check check) throws IOException {
        for (; expected != null && expected.number() - actual.number() < 0; expected = original.next()) {
            if (!subset) {
                differs(expected, "it is missing");
            }
        }
        if (expected == null || expected.number() != actual.number()) {
            differs(actual, "the original has no such frame");
        } else {
            check.difference(Fallbacks.lower(expected, Fallbacks.neededBy(actual)), actual)
                    .ifPresent(how -> differs(actual, how));
            expected = original.next();
        }
    }

    private void differs(Frame frame, String how) {
        if (++differences <= TOLD) {
            String line = "frame " + Integer.toUnsignedString(frame.number()) + ": " + how;
            told.add(line);
            terminal.warn(line);
        }
    }

    /** {@return how many frames differ, are missing or are extra} */
    public long differences() {
        return differences;
    }

    /** {@return the result in words} */
    public String verdict(String original) {
        return differences > 0
                ? "differs from " + original + " in " + Units.count(differences, "frame")
                : "matches " + original
                        + (fidelity == Fidelity.PICTURE
                                ? " at the picture fidelity"
                                : tolerance == Tolerance.EXACT
                                        ? " bit for bit"
                                        : " within the " + toleranceName() + " tolerance");
    }

    /** {@return the result as facts} */
    public JsonObject toJson() {
        return JsonObject.builder()
                .value("tolerance", toleranceName())
                .value("differenceCount", differences)
                .array("differences", told)
                .done();
    }

    private String toleranceName() {
        return String.valueOf(fidelity == Fidelity.PICTURE ? fidelity : tolerance)
                .toLowerCase(Locale.ROOT);
    }
}
