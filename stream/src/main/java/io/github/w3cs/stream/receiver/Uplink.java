package io.github.w3cs.stream.receiver;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.parity.GivenUp;
import io.github.w3cs.stream.parity.Probe;
import io.github.w3cs.stream.parity.Shard;
import io.github.w3cs.stream.parity.ShardWriter;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a receiver says to its relay, and what it learns of the link. */
final class Uplink {
    private static final int DIGESTS_PER_ACK = 96; // which keeps an ACK under Shard.LARGEST_HELLO
    private static final int FRAMES_PER_ACK = 4; // repeats make up for a lost ACK
    private static final long PROBE_INTERVAL = 250 * Micros.MILLISECOND;
    private static final long REPAIR_PATIENCE = 250 * Micros.MILLISECOND;
    private static final double WAIT_PER_ROUND_TRIP = 0.6;

    final LossMeter meter = new LossMeter();

    private final Codec codec;
    private final Link link;
    private final ShardWriter shards;
    private final Deque<Integer> recentFrames = new ArrayDeque<>();
    private int session;
    private int sequence;
    private long roundTrip;
    private double reportedLoss;
    private long nextProbe;
    private long nextRepair = Micros.LONG_AGO;

    Uplink(Codec codec, Link link, long now) {
        this.codec = codec;
        this.link = link;
        shards = new ShardWriter(link.maxMessageBytes());
        nextProbe = now;
    }

    /** The bundles go first, since HELLO starts the stream. */
    void greet(Set<Capability> wanted, Limits limits, Collection<Digest> held) {
        announce(new ArrayList<>(held));
        Control.Hello all = Control.Hello.ofReceiver("w3cs-receiver", limits);
        Set<String> capabilities = new HashSet<>();
        wanted.forEach(capability -> capabilities.add(capability.key()));
        capabilities.add(Shard.CAPABILITY);
        say(Channel.CONTROL, new Control.Hello(all.producer(), all.protocol(), all.form(), 0, 0, capabilities, limits));
    }

    void announce(List<Digest> bundles) {
        for (int from = 0; from < bundles.size(); from += DIGESTS_PER_ACK) {
            List<Digest> some = bundles.subList(from, Math.min(bundles.size(), from + DIGESTS_PER_ACK));
            say(Channel.CONTROL, new Control.Ack(List.of(), some));
        }
    }

    void beginSession(int id) {
        session = id;
        recentFrames.clear();
        meter.restart();
    }

    void acknowledge(Envelope frame, long now) {
        recentFrames.add(frame.frameNumber());
        if (recentFrames.size() > FRAMES_PER_ACK) {
            recentFrames.remove();
        }
        // On an ordered channel, one lost ACK would hold back the next ones.
        boolean unordered = meter.loss(now) > 0 && frame.role() != FrameRole.RECOVERY;
        say(unordered ? Channel.FRAME : Channel.CONTROL, new Control.Ack(new ArrayList<>(recentFrames), List.of()));
    }

    void giveUp(int frameNumber) {
        link.send(Channel.FRAME, new GivenUp(frameNumber).toBytes());
    }

    void askForRecovery(int frameNumber, long now) {
        if (now >= nextRepair) {
            nextRepair = now + roundTrip + REPAIR_PATIENCE;
            say(Channel.CONTROL, new Control.Repair(frameNumber));
        }
    }

    void say(Channel channel, Control control) {
        sequence = Envelope.sequenceAfter(sequence, 1);
        byte[] envelope = codec.writeControl(control, session, sequence);
        boolean fits = envelope.length <= link.maxMessageBytes();
        (fits ? List.of(envelope) : shards.protect(List.of(envelope), 0)).forEach(part -> link.send(channel, part));
    }

    void tick(long now) {
        meter.expire(now);
        double loss = meter.likelyBound(now);
        if (now >= nextProbe || loss > 2 * reportedLoss) {
            reportedLoss = loss;
            nextProbe = now + PROBE_INTERVAL;
            link.send(Channel.FRAME, new Probe(now, loss).toBytes());
        }
    }

    long deadline() {
        return Math.min(nextProbe, meter.deadline());
    }

    void echoed(Probe probe, long now) {
        long sample = Math.max(1, now - probe.time());
        // A probe that was sent again, or sat behind a snapshot, says little of the path.
        roundTrip = roundTrip == 0 || 2 * sample < roundTrip
                ? sample
                : roundTrip + (Math.min(sample, 2 * roundTrip) - roundTrip) / 8;
    }

    long roundTrip() {
        return roundTrip;
    }

    /** Returns how long to wait for what was overtaken: well short of a retransmission. */
    long reorderWait() {
        long wait = roundTrip == 0 ? ReorderWindow.LONGEST_WAIT : (long) (roundTrip * WAIT_PER_ROUND_TRIP);
        return Math.max(ReorderWindow.SHORTEST_WAIT, Math.min(wait, ReorderWindow.LONGEST_WAIT));
    }
}
