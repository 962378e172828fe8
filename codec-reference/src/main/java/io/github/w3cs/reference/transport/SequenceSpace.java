package io.github.w3cs.reference.transport;

import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Joins the fragments of one sequence space, and holds its pending messages: rules 3.1 and 3.2. */
public final class SequenceSpace {
    private static final int REMEMBERED = 1024;

    /** A refusal that takes a message with it. */
    public static final class MessageLost extends Exception {
        private static final long serialVersionUID = 1;

        /** The refusal. */
        private final W3csException fault;

        MessageLost(W3csException fault) {
            this.fault = fault;
        }

        /** {@return the rule that was broken} */
        public W3csException fault() {
            return fault;
        }
    }

    private record Seen(Envelope header, int crc) {}

    private final Limits limits;
    /** The newest envelope for each remainder of its sequence, which covers the last 1,024 numbers. */
    private final Map<Integer, Seen> seen = new HashMap<>();

    private final List<Incoming> pending = new ArrayList<>();

    /** The first sequence of the envelope that came last, from which ages are measured: rule 3.3. */
    private int latest;

    /** Makes an empty space. */
    public SequenceSpace(Limits limits) {
        this.limits = limits;
    }

    /** {@return whether this fragment is known to have come before} One that differs from the first time is refused. */
    public boolean isRepeat(Fragment fragment) throws W3csException {
        int sequence = fragment.header().sequence();
        Seen earlier = seen.get(Math.floorMod(sequence, REMEMBERED));
        if (earlier == null || earlier.header().sequence() != sequence) {
            return false;
        }
        Checks.require(
                earlier.equals(new Seen(fragment.header(), fragment.crc())),
                Rule.FRAGMENT_CONFLICT,
                "two different envelopes have sequence " + Integer.toUnsignedString(sequence));
        return true;
    }

    /** {@return the message that a fragment completes, or null} */
    public @Nullable Incoming add(Fragment fragment, long offset) throws W3csException, MessageLost {
        Envelope header = fragment.header();
        latest = header.firstSequence();
        Incoming message = oldest(other -> !other.isComplete() && other.header().sequence() == header.firstSequence())
                .orElse(null);
        try {
            if (isRepeat(fragment)) {
                return null;
            }
            seen.merge(
                    Math.floorMod(header.sequence(), REMEMBERED),
                    new Seen(header, fragment.crc()),
                    (old, now) -> Serial.isOlder(old.header().sequence(), header.sequence()) ? now : old);
            if (message == null) {
                message = new Incoming(header, offset);
                pending.add(message);
            }
            message.add(fragment, offset, limits);
            return message.isComplete() ? message : null;
        } catch (W3csException fault) {
            if (message == null || message.hasFailed()) {
                throw fault;
            }
            message.fail();
            throw new MessageLost(fault);
        }
    }

    /** {@return the messages that are incomplete or wait} */
    public List<Incoming> pending() {
        return List.copyOf(pending);
    }

    /** {@return the pending message with the oldest sequence among those that pass a test} Of two alike it is the incomplete one. */
    public Optional<Incoming> oldest(Predicate<Incoming> test) {
        return pending.stream()
                .filter(test)
                .min(Comparator.comparingInt(
                                (Incoming message) -> message.header().sequence() - latest)
                        .thenComparing(Incoming::isComplete));
    }

    /** Ends a message's time of pending. */
    public void remove(Incoming message) {
        pending.remove(message);
    }
}
