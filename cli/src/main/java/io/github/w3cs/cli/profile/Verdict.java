package io.github.w3cs.cli.profile;

import io.github.w3cs.cli.support.FrameSource;
import io.github.w3cs.cli.support.Units;
import io.github.w3cs.wire.Form;

/**
 * What can be said of a stream against the gate.
 *
 * @param passes whether it is a sound wire stream of two or more frames that is below the gate
 * @param words the verdict, or why there is none
 */
public record Verdict(boolean passes, String words) {
    /** {@return the verdict on a stream that has been read} */
    public static Verdict of(FrameSource source, Bitrate bitrate) {
        long faults = source.faults().count();
        if (bitrate.measured().count() == 0) {
            return new Verdict(false, "One frame has no bit rate, so there is no verdict.");
        } else if (faults > 0) {
            return new Verdict(
                    false,
                    bitrate.rates() + ": no verdict, since the stream is damaged (" + Units.count(faults, "fault")
                            + ")");
        } else if (source.hello().form() == Form.CAPTURE) {
            return new Verdict(
                    false,
                    bitrate.rates() + ": no verdict, since a capture is not compressed."
                            + " To see what a relay would send: w3cs encode IN -o - | w3cs profile -");
        }
        return new Verdict(bitrate.passesGate(), bitrate.verdict());
    }
}
