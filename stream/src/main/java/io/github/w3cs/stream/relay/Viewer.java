package io.github.w3cs.stream.relay;

import io.github.w3cs.codec.Control;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.parity.ShardReader;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Message;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One receiver's place at a {@link Relay}. */
public final class Viewer {
    private static final double STRIKES_TO_SPLIT = 12;
    private static final double STRIKES_FOR_REPAIR = 5;
    private static final double FORGIVEN_A_FRAME = 0.05;
    private static final long FIRST_BAN = 10 * Micros.SECOND;
    private static final int MOST_DOUBLINGS = 6;

    final Outbox outbox;
    final Relay.Listener listener;
    final ShardReader shards = new ShardReader();
    final Set<Digest> bundles = Collections.synchronizedSet(new LinkedHashSet<>());

    Control.@Nullable Hello hello;

    private double strikes;
    private int splits;
    private int toldLooseness; // 0 until its first frame
    private long aloneUntil = Micros.LONG_AGO;

    Viewer(Link link, Relay.Listener listener) {
        this.outbox = new Outbox(link);
        this.listener = listener;
    }

    void holds(List<Digest> digests) {
        for (Digest digest : digests) {
            if (bundles.add(digest) && bundles.size() > BundleCache.MAX_ANNOUNCED) {
                bundles.remove(bundles.iterator().next());
            }
        }
    }

    void send(List<Message> messages, int looseness, long now) {
        if (looseness != toldLooseness) {
            toldLooseness = looseness;
            listener.loosened(looseness);
        }
        List<Integer> replaced = outbox.add(messages, now);
        listener.sent(
                messages.getLast().header().frameNumber(),
                messages.stream().mapToLong(Message::bytes).sum());
        replaced.forEach(number -> listener.dropped(number, Drop.CONGESTION));
        boolean missesOut = !replaced.isEmpty() || !outbox.window.isOpen(now);
        strikes = Math.max(0, strikes + (missesOut ? 1 : -FORGIVEN_A_FRAME));
    }

    void askedForRepair() {
        strikes += STRIKES_FOR_REPAIR;
    }

    /** Returns whether it costs those who share its encoder too much, in history that it lacks or in recoveries. */
    boolean isBurden() {
        return strikes >= STRIKES_TO_SPLIT;
    }

    /** Each split keeps it alone twice as long, since every change of company costs a new session. */
    void splitOff(long now) {
        aloneUntil = now + (FIRST_BAN << Math.min(splits++, MOST_DOUBLINGS));
    }

    void startsSession() {
        strikes = 0;
        outbox.clear();
    }

    boolean isGoodCompany(long now) {
        return now >= aloneUntil && !outbox.window.isStrained(now) && outbox.window.isOpen(now);
    }

    /** Returns whether one stream can serve both. */
    boolean takesSameStreamAs(Viewer other) {
        return Objects.equals(hello, other.hello) && outbox.maxEnvelopeBytes() == other.outbox.maxEnvelopeBytes();
    }
}
