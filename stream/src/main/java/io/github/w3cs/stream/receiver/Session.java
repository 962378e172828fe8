package io.github.w3cs.stream.receiver;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Event;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One session at a receiver: its reorder window, its decoder, and what follows from the decoder's events. */
final class Session implements ReorderWindow.Exit {
    /** After a stall, drawing the backlog would only put off the present. */
    private static final long STALE_AFTER = ReorderWindow.LONGEST_WAIT;

    private static final int FAILURES_BEFORE_REPAIR = 12; // a lost anchor heals by itself, and a recovery is dear

    final int id;

    private final Decoder decoder;
    private final ReorderWindow window;
    private final Uplink uplink;
    private final Tally tally;
    private final Receiver.Listener listener;
    private final Map<Integer, Long> dueSince = new HashMap<>(); // of the frames inside the decoder
    private final Deque<Event> events = new ArrayDeque<>();
    private final Deque<byte[]> behindBundle = new ArrayDeque<>();
    private final int mostBytesBehindBundle;
    private long bytesBehindBundle;
    private boolean awaitsBundle;
    private int lastPassed;
    private int failures;
    private boolean over;

    Session(int id, Decoder decoder, Limits limits, Uplink uplink, Tally tally, Receiver.Listener listener) {
        this.id = id;
        this.decoder = decoder;
        this.window = new ReorderWindow(limits, this);
        this.mostBytesBehindBundle = limits.get(Limit.PENDING_BYTES);
        this.uplink = uplink;
        this.tally = tally;
        this.listener = listener;
    }

    void accept(Envelope header, byte[] envelope, long now) {
        if (over) {
            return;
        } else if (header.kind() == MessageKind.FRAME) {
            window.add(header, envelope, now);
        } else {
            behindBundle.add(envelope);
            bytesBehindBundle += envelope.length;
            passReliable();
        }
    }

    void retryBundle() {
        if (!over) {
            awaitsBundle = false;
            take(decoder.retryBundle());
            passReliable();
        }
    }

    /** A warm start is hundreds of references. While one is looked up, the rest are more than a decoder lets wait. */
    private void passReliable() {
        while (!behindBundle.isEmpty() && (!awaitsBundle || bytesBehindBundle > mostBytesBehindBundle)) {
            byte[] envelope = behindBundle.remove();
            bytesBehindBundle -= envelope.length;
            take(decoder.accept(envelope));
        }
    }

    private void take(List<Event> news) {
        awaitsBundle |= news.stream().anyMatch(Event.BundleNeeded.class::isInstance);
        events.addAll(news);
    }

    long deadline() {
        return over ? Micros.NEVER : window.deadline(uplink.reorderWait());
    }

    /** Decodes what is due, and tells the listener, who may call the receiver in turn. */
    void advance(long now) {
        if (!over) {
            window.release(now, uplink.reorderWait());
        }
        for (Event event; !over && (event = events.poll()) != null; ) {
            if (event instanceof Event.Decoded decoded) {
                decoded(decoded, now);
            } else if (event instanceof Event.Dropped dropped) {
                undecodable(dropped.header(), dropFor(dropped.reason()), now);
            } else if (event instanceof Event.Refused refused) {
                refused(refused, now);
            } else if (event instanceof Event.BundleNeeded needed) {
                listener.bundleNeeded(needed.digest(), needed.bytes());
            } else if (event instanceof Event.Received received && received.control() instanceof Control.Hello hello) {
                listener.hello(hello);
            }
        }
    }

    private static Drop dropFor(DropReason reason) {
        return switch (reason) {
            case INCOMPLETE -> Drop.INCOMPLETE;
            case STALE -> Drop.STALE;
            case RESOURCES_LATE, EXPIRED -> Drop.RESOURCES;
            default -> Drop.MISSING_BASE;
        };
    }

    private void decoded(Event.Decoded decoded, long now) {
        int number = decoded.frame().number();
        Long since = dueSince.get(number);
        dueSince.keySet().removeIf(older -> older - number <= 0);
        failures = 0;
        uplink.acknowledge(decoded.header(), now);
        if (since != null && now - since > STALE_AFTER && events.stream().anyMatch(Event.Decoded.class::isInstance)) {
            dropped(number, Drop.STALE);
        } else {
            tally.shown++;
            listener.show(decoded.frame());
        }
    }

    private void undecodable(Envelope header, Drop reason, long now) {
        dueSince.remove(header.frameNumber());
        if (header.role() == FrameRole.RECOVERY || ++failures >= FAILURES_BEFORE_REPAIR) {
            uplink.askForRecovery(header.frameNumber(), now);
        }
        dropped(header.frameNumber(), reason);
    }

    private void refused(Event.Refused refused, long now) {
        W3csException fault = refused.fault();
        if (refused.fatal()) {
            uplink.say(Channel.CONTROL, new Control.Failure(fault.rule().number(), fault.detail()));
            close();
            listener.failed(String.valueOf(fault.getMessage()));
        } else {
            dueSince.remove(lastPassed);
            uplink.askForRecovery(lastPassed, now);
            tally.count(Drop.INVALID, 1);
            listener.refused(fault);
        }
    }

    @Override
    public void whole(Envelope header, Collection<byte[]> envelopes, long since) {
        lastPassed = header.frameNumber();
        dueSince.put(lastPassed, since);
        for (byte[] envelope : envelopes) {
            take(decoder.accept(envelope));
        }
    }

    @Override
    public void dropped(int frameNumber, Drop reason) {
        if (reason != Drop.STALE) {
            uplink.giveUp(frameNumber);
        }
        tally.count(reason, 1);
        listener.dropped(frameNumber, reason);
    }

    @Override
    public void neverArrived(int frames) {
        tally.count(Drop.NEVER_ARRIVED, frames);
    }

    void close() {
        over = true;
        decoder.close();
    }
}
