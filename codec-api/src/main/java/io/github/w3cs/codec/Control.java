package io.github.w3cs.codec;

import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limits;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A message about the session, as opposed to its pictures. */
public sealed interface Control {
    /**
     * HELLO. A sender's says what the stream uses; a receiver's says what it can take.
     *
     * @param producer the program, in its own words
     * @param protocol a sender's version, or the highest that a receiver reads
     * @param form the form of the stream
     * @param width the width of the frames, or 0 if not given
     * @param height the height of the frames, or 0 if not given
     * @param capabilities the keys of {@link Capability capabilities}, known or not
     * @param limits the limits that a sender keeps to, or that a receiver enforces
     */
    record Hello(
            String producer, int protocol, Form form, int width, int height, Set<String> capabilities, Limits limits)
            implements Control {
        /** The largest payload of a HELLO. */
        public static final int MAX_BYTES = 4096;

        /** Copies the set. */
        public Hello {
            capabilities = Set.copyOf(capabilities);
        }

        /** {@return the HELLO of a receiver that has all of this library's versions and capabilities} */
        public static Hello ofReceiver(String producer, Limits limits) {
            Set<String> all =
                    Arrays.stream(Capability.values()).map(Capability::key).collect(Collectors.toSet());
            return new Hello(producer, Envelope.NEWEST_VERSION, Form.WIRE, 0, 0, all, limits);
        }

        /** {@return this HELLO with one more capability} */
        public Hello with(Capability capability) {
            Set<String> keys = new HashSet<>(capabilities);
            keys.add(capability.key());
            return new Hello(producer, protocol, form, width, height, keys, limits);
        }

        /** {@return this HELLO with no limit above the given ones} */
        public Hello within(Limits most) {
            return new Hello(producer, protocol, form, width, height, capabilities, limits.within(most));
        }

        /** {@return whether it lists a capability} */
        public boolean has(Capability capability) {
            return capabilities.contains(capability.key());
        }
    }

    /**
     * ACK. Keep it within one fragment: 4 bytes a frame and 32 a bundle.
     *
     * @param frames the numbers of frames that the receiver has decoded
     * @param bundles bundles that it holds
     */
    record Ack(List<Integer> frames, List<Digest> bundles) implements Control {
        /** Copies the lists. */
        public Ack {
            frames = List.copyOf(frames);
            bundles = List.copyOf(bundles);
        }
    }

    /**
     * REPAIR: the receiver asks for a recovery frame.
     *
     * @param frameNumber the frame that it could not decode; a later recovery already answers the request
     */
    record Repair(int frameNumber) implements Control {}

    /**
     * ERROR: the session is over.
     *
     * @param rule the number of the rule that was broken, or empty
     * @param message the cause, in the peer's own words
     */
    record Failure(String rule, String message) implements Control {}
}
