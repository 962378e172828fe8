package io.github.w3cs.stream.relay;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.parity.ShardWriter;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is still to go to one viewer. Messages enter whole. Reliable ones all go out; of the others, only the newest
 * frame and the anchor that it rests on wait for the {@link SendWindow}.
 */
final class Outbox {
    static final long LINK_BUFFER_BYTES = 128 << 10;
    private static final long IDLE_BYTES = 2 << 10; // probes and the like, which hold up no frame
    private static final long MOST_DOUBLED_BYTES = 512 << 10;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Queued(Channel channel, byte[] message) {}

    /** A reliable message that went with the parity. Its own channel carries it only if its frame is not acknowledged. */
    private record Spare(Message message, int frameNumber, long sentAt) {}

    final Link link;
    final SendWindow window = new SendWindow();

    private final Deque<Queued> committed = new ArrayDeque<>();
    private final Deque<Message> waiting = new ArrayDeque<>();
    private final Deque<Spare> spares = new ArrayDeque<>();
    private final ShardWriter shards;
    private final List<byte[]> doubled = new ArrayList<>();
    private @Nullable Message unconfirmed;
    private long bytesOfFrame;
    private double reportedLoss;

    Outbox(Link link) {
        this.link = link;
        shards = new ShardWriter(link.maxDatagramBytes());
    }

    int maxEnvelopeBytes() {
        return link.mayLose() ? Math.min(link.maxMessageBytes(), shards.maxEnvelopeBytes()) : link.maxMessageBytes();
    }

    void setLoss(double reported) {
        reportedLoss = link.mayLose() ? reported : 0;
    }

    private double loss() {
        return link.loss(reportedLoss);
    }

    boolean isReady(long now) {
        return committed.isEmpty() && link.buffered() < IDLE_BYTES && window.isOpen(now);
    }

    /** Takes the messages of one frame, and returns the numbers of the unsent frames that it replaces. */
    List<Integer> add(List<Message> messages, long now) {
        List<Integer> replaced = new ArrayList<>();
        Message frame = messages.get(messages.size() - 1);
        for (Iterator<Message> unsent = waiting.iterator(); unsent.hasNext(); ) {
            Envelope header = unsent.next().header();
            if (header.role() != FrameRole.ANCHOR || frame.header().role() != FrameRole.DEPENDENT) {
                unsent.remove();
                replaced.add(header.frameNumber());
            }
        }
        boolean sendNow = !frame.isDisposable() || (waiting.isEmpty() && isReady(now));
        List<Message> reliable =
                messages.stream().filter(message -> !message.isDisposable()).toList();
        // A packet that a reliable channel loses would hold back every later frame, so these travel with the parity.
        boolean withParity = sendNow
                && loss() > 0
                && reliable.stream().mapToLong(Message::bytes).sum() <= MOST_DOUBLED_BYTES;
        for (Message message : reliable) {
            if (withParity) {
                doubled.addAll(message.envelopes());
            }
            if (withParity && frame.isDisposable()) {
                spares.add(new Spare(message, frame.header().frameNumber(), now));
            } else {
                commitSpares();
                commit(
                        message.header().kind() == MessageKind.FRAME ? Channel.RECOVERY : Channel.RESOURCE,
                        message.envelopes());
            }
        }
        if (sendNow) {
            commitFrame(frame, now);
        } else {
            waiting.add(frame);
        }
        return replaced;
    }

    private void commitSpares() {
        spares.forEach(spare -> commit(Channel.RESOURCE, spare.message.envelopes()));
        spares.clear();
    }

    /** A frame of this session was decoded, which needs every reliable message that was sent before it. */
    void decoded(int frameNumber) {
        spares.removeIf(spare -> spare.frameNumber - frameNumber <= 0);
    }

    private void commitFrame(Message frame, long now) {
        if (frame.isDisposable()) {
            doubled.addAll(frame.envelopes());
        }
        boolean mustCut = link.maxDatagramBytes() < maxEnvelopeBytes();
        commit(Channel.FRAME, loss() > 0 || mustCut ? shards.protect(doubled, loss()) : doubled);
        doubled.clear();
        window.sent(frame.header().frameNumber(), bytesOfFrame, now);
        bytesOfFrame = 0;
        unconfirmed = frame.isDisposable() ? frame : null;
    }

    private void commit(Channel channel, List<byte[]> messages) {
        for (byte[] message : messages) {
            committed.add(new Queued(channel, message));
            bytesOfFrame += message.length;
        }
    }

    /** Gives the link what it has room for. */
    void pump(long now) {
        if (!spares.isEmpty() && window.isOverdue(spares.element().sentAt, now)) {
            commitSpares();
        }
        while (link.buffered() < LINK_BUFFER_BYTES) {
            Queued next = committed.poll();
            if (next != null) {
                link.send(next.channel, next.message);
            } else if (!waiting.isEmpty() && isReady(now)) {
                commitFrame(waiting.remove(), now);
            } else {
                return;
            }
        }
    }

    /**
     * The viewer is awake. If it has acknowledged nothing for long, the frames in flight are lost; the last goes again,
     * reliably, since no other may follow it.
     */
    void heardFromViewer(long now) {
        if (committed.isEmpty() && link.buffered() == 0 && window.isSilent(now)) {
            window.forgetFlights();
            if (unconfirmed != null && link.mayLose()) {
                commit(Channel.RECOVERY, unconfirmed.envelopes());
            }
            unconfirmed = null;
        }
    }

    /** Drops what is left of a session. */
    void clear() {
        committed.clear();
        waiting.clear();
        spares.clear();
        unconfirmed = null;
        bytesOfFrame = 0;
    }
}
