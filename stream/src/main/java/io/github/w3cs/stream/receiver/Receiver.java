package io.github.w3cs.stream.receiver;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.parity.Probe;
import io.github.w3cs.stream.parity.Shard;
import io.github.w3cs.stream.parity.ShardReader;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a relay sends into whole frames, in order, and answers it. It has no I/O and no clock: pass it each message
 * and the time in microseconds, and call {@link #tick} by its {@link #deadline}. It is not thread-safe.
 *
 * <p>The relay may start a new session at any time, and the receiver follows it.
 */
public final class Receiver implements AutoCloseable {
    /** What a receiver has to tell. It is called from within the receiver's methods. */
    public interface Listener {
        /** Gives a whole, verified frame. Within a session each is newer than the last. */
        void show(Frame frame);

        /** Tells that a session has begun, or that its frame size has changed. */
        default void hello(Control.Hello hello) {}

        /** Tells of a frame that was sent but will not be shown. Those that left no trace are only counted. */
        default void dropped(int frameNumber, Drop reason) {}

        /** Asks for a bundle that the store lacks or has damaged: put it there, then call {@link #retryBundle}. */
        default void bundleNeeded(Digest digest, int bytes) {}

        /** Tells of input that broke a rule and had no effect. */
        default void refused(W3csException fault) {}

        /** Tells that the session is over. {@link #start} asks for another. */
        default void failed(String cause) {}
    }

    /**
     * The figures so far.
     *
     * @param shown the frames that were shown
     * @param drops the frames that were sent but not shown, by reason
     * @param bytes the size of all messages
     * @param roundTrip the smoothed round trip in microseconds, or 0 if it is not known yet
     * @param loss the share of packets that were lost lately
     */
    public record Statistics(long shown, Map<Drop, Long> drops, long bytes, long roundTrip, double loss) {}

    private final Codec codec;
    private final DecoderOptions options;
    private final Listener listener;
    private final HeldBundles held;
    private final Tally tally = new Tally();
    private ShardReader shards = new ShardReader();
    private @Nullable Uplink uplink;
    private @Nullable Session session;
    private @Nullable Integer abandoned;

    /**
     * Makes a receiver that keeps bundles in the store of its options.
     *
     * @param bundles those that it can get without the relay sending them, the most useful last
     */
    public Receiver(Codec codec, DecoderOptions options, Collection<Digest> bundles, Listener listener) {
        this.codec = codec;
        this.held = new HeldBundles(options.bundles(), bundles);
        this.options = options.withBundles(held);
        this.listener = listener;
    }

    /** Asks for a new session on a link: at first, on a reconnect, on a change of transport, or after a failure. */
    public void start(Link link, long now) {
        start(link, EnumSet.allOf(Capability.class), now);
    }

    /** Asks for a new session whose frames need only these capabilities, such as those that a renderer can draw. */
    public void start(Link link, Set<Capability> capabilities, long now) {
        close();
        shards = new ShardReader();
        uplink = new Uplink(codec, link, now);
        uplink.greet(capabilities, options.limits(), held.all());
        uplink.tick(now);
    }

    /** Takes one message of the current link. The receiver keeps the array. */
    public void accept(Channel channel, byte[] message, long now) {
        Uplink link = uplink;
        if (link == null) {
            return;
        }
        tally.bytes += message.length;
        Shard shard = Shard.parse(message);
        Probe probe = Probe.parse(message);
        if (probe != null) {
            link.echoed(probe, now);
        } else if (shard != null) {
            link.meter.shardArrived(shard.serial(), now + link.reorderWait());
            shards.accept(shard).forEach(envelope -> route(link, envelope, now));
        } else {
            Envelope header = route(link, message, now);
            if (header != null
                    && header.kind() == MessageKind.FRAME
                    && (channel == Channel.FRAME || header.role() == FrameRole.RECOVERY)) {
                link.meter.envelopeArrived(header.sequence(), message.length, now + link.reorderWait());
            }
        }
        tick(now);
    }

    /** Returns the header if the envelope is of the current session. */
    private @Nullable Envelope route(Uplink link, byte[] envelope, long now) {
        try {
            Envelope header = Envelope.parse(envelope, 0, envelope.length, options.limits());
            if (header.kind() == MessageKind.ERROR && codec.readControl(envelope) instanceof Control.Failure failure) {
                close();
                listener.failed(failure.message());
                return null;
            }
            Session current = sessionFor(link, header.session());
            if (current == null) {
                return null;
            }
            current.accept(header, envelope, now);
            return header;
        } catch (W3csException fault) {
            listener.refused(fault);
            return null;
        }
    }

    /** A relay's session ids rise, so what is left of an older session is known by its id. */
    private @Nullable Session sessionFor(Uplink link, int id) {
        if (session == null ? abandoned == null || abandoned != id : id - session.id > 0) {
            endSession();
            link.beginSession(id);
            session = new Session(id, codec.newDecoder(options), options.limits(), link, tally, listener);
        }
        return session != null && session.id == id ? session : null;
    }

    /** Tells the relay of one more bundle that the receiver can get without it, as from a content pack. */
    public void announce(Digest bundle, long now) {
        held.add(bundle);
        tick(now);
    }

    /** Looks in the store again for the bundle that the listener was last asked for. */
    public void retryBundle(long now) {
        if (session != null) {
            session.retryBundle();
        }
        tick(now);
    }

    /** Does what is due. It may be called at any time. */
    public void tick(long now) {
        if (session != null) {
            session.advance(now);
        }
        if (uplink != null) {
            uplink.announce(held.takeNew());
            uplink.tick(now);
        }
    }

    /** {@return when {@link #tick} is next needed if no message comes before} */
    public long deadline() {
        return Math.min(
                uplink == null ? Micros.NEVER : uplink.deadline(), session == null ? Micros.NEVER : session.deadline());
    }

    /** {@return the figures so far} */
    public Statistics statistics(long now) {
        return new Statistics(
                tally.shown,
                new TreeMap<>(tally.drops),
                tally.bytes,
                uplink == null ? 0 : uplink.roundTrip(),
                uplink == null ? 0 : uplink.meter.loss(now));
    }

    private void endSession() {
        if (session != null) {
            abandoned = session.id;
            session.close();
            session = null;
        }
    }

    /** Leaves the link and frees the decoder. {@link #start} may follow. */
    @Override
    public void close() {
        endSession();
        uplink = null;
    }
}
