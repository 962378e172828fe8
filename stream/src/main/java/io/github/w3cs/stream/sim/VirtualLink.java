package io.github.w3cs.stream.sim;

import static io.github.w3cs.stream.sim.Congestion.PACKET_BYTES;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.pace.PacedLink;
import io.github.w3cs.stream.parity.Shard;
import io.github.w3cs.stream.support.Micros;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;

/**
 * One direction of a virtual transport. Messages are cut into packets, each lost on its own, or where the queue before the
 * link is full. A lost packet goes again once three later ones are reported, or after the transport's timeout. No report
 * is lost.
 */
final class VirtualLink implements Link {
    private static final int HEADER_BYTES = 60;
    private static final int REPORTS_FOR_FAST_RETRANSMIT = 3;
    private static final long LONGEST_QUEUE = 100 * Micros.MILLISECOND;
    private static final long SCTP_TIMEOUT = 400 * Micros.MILLISECOND;
    private static final long REPORT_DELAY = 25 * Micros.MILLISECOND;
    private static final long LIFETIME = Channel.LIFETIME_MILLIS * Micros.MILLISECOND;

    private static final class Transfer {
        final Channel channel;
        final byte[] message;
        final long expiry;
        int packetsToCome;

        Transfer(Channel channel, byte[] message, long expiry) {
            this.channel = channel;
            this.message = message;
            this.expiry = expiry;
        }
    }

    private record Packet(Transfer transfer, int bytes, boolean repeat) {}

    private static final class Loss {
        final Packet packet;
        final long sentAt;
        int reports;
        boolean noticed;

        Loss(Packet packet, long sentAt) {
            this.packet = packet;
            this.sentAt = sentAt;
        }
    }

    private final Timeline timeline;
    private final Conditions conditions;
    private final Transport transport;
    private final boolean isSctp;
    private final Congestion congestion;
    private final Random random;
    private final BiConsumer<Channel, byte[]> destination;
    private final Deque<Packet> fresh = new ArrayDeque<>();
    private final Deque<Packet> repeats = new ArrayDeque<>();
    private final List<Loss> unreported = new ArrayList<>();
    private final Map<Channel, Deque<Transfer>> streams = new EnumMap<>(Channel.class);
    private double busyUntil;
    private boolean sending;
    private long inFlight;
    private long buffered;
    private long carriedBytes;
    private long repeatedBytes;

    VirtualLink(Timeline timeline, Conditions conditions, Random random, BiConsumer<Channel, byte[]> destination) {
        this.timeline = timeline;
        this.conditions = conditions;
        this.random = random;
        this.destination = destination;
        transport = conditions.transport();
        isSctp = transport == Transport.WEBRTC || transport == Transport.IDEAL;
        congestion = Congestion.of(conditions);
    }

    @Override
    public void send(Channel channel, byte[] message) {
        boolean expires = isSctp && !channel.isReliable();
        Transfer transfer = new Transfer(channel, message, expires ? timeline.now() + LIFETIME : Micros.NEVER);
        if (isOrdered(channel)) {
            streamOf(channel).add(transfer);
        }
        for (int at = 0; at < message.length; at += PACKET_BYTES) {
            fresh.add(new Packet(transfer, Math.min(PACKET_BYTES, message.length - at), false));
            transfer.packetsToCome++;
        }
        buffered += message.length;
        wake();
    }

    private boolean isOrdered(Channel channel) {
        return channel.isReliable() || !mayLose();
    }

    private Deque<Transfer> streamOf(Channel channel) {
        return streams.computeIfAbsent(isSctp ? channel : Channel.RESOURCE, _ -> new ArrayDeque<>());
    }

    private void wake() {
        if (!sending) {
            sending = true;
            timeline.at(nextTurn(), this::sendNext);
        }
    }

    /** BBR paces at the rate of the link. The others send at once, into the queue before it. */
    private long nextTurn() {
        return transport == Transport.WEBSOCKET || transport == Transport.IDEAL ? (long) busyUntil : timeline.now();
    }

    private void sendNext() {
        // A packet that goes again does not wait for the window.
        Packet packet = !repeats.isEmpty() ? repeats.poll() : inFlight < congestion.window ? fresh.poll() : null;
        if (packet == null) {
            sending = false;
            return;
        }
        buffered -= packet.repeat ? 0 : packet.bytes;
        if (timeline.now() <= packet.transfer.expiry) {
            transmit(packet, timeline.now());
        }
        timeline.at(nextTurn(), this::sendNext);
    }

    private void transmit(Packet packet, long now) {
        inFlight += packet.bytes;
        if (busyUntil - now > LONGEST_QUEUE) {
            lose(packet, now);
            return;
        }
        int header = transport == Transport.IDEAL ? 0 : HEADER_BYTES;
        busyUntil = Math.max(busyUntil, (double) now) + conditions.microsToSend(header + packet.bytes);
        timeline.at((long) busyUntil, () -> {
            carriedBytes += packet.repeat ? 0 : packet.bytes;
            repeatedBytes += packet.repeat ? packet.bytes : 0;
        });
        if (random.nextDouble() < conditions.loss()) {
            lose(packet, now);
            return;
        }
        long stray = (long) ((random.nextDouble() - 0.5) * conditions.jitterMillis() * Micros.MILLISECOND);
        long arrival = (long) busyUntil + conditions.oneWay() + stray;
        timeline.at(arrival, () -> arrive(packet.transfer));
        timeline.at(arrival + conditions.oneWay(), () -> {
            congestion.arrived(packet.bytes, inFlight, now);
            inFlight -= packet.bytes;
            wake();
        });
        for (Iterator<Loss> losses = unreported.iterator(); losses.hasNext(); ) {
            Loss loss = losses.next();
            if (++loss.reports == REPORTS_FOR_FAST_RETRANSMIT) {
                losses.remove();
                timeline.at(arrival + conditions.oneWay(), () -> notice(loss, false));
            }
        }
    }

    /** SCTP has only its timeout for a packet that it loses twice. */
    private void lose(Packet packet, long now) {
        Loss loss = new Loss(packet, now);
        long twoRoundTrips = 4 * conditions.oneWay();
        long timeout = isSctp ? Math.max(SCTP_TIMEOUT, twoRoundTrips) : twoRoundTrips + REPORT_DELAY;
        timeline.at((long) busyUntil + timeout, () -> notice(loss, true));
        if (!packet.repeat || !isSctp) {
            unreported.add(loss);
        }
    }

    private void notice(Loss loss, boolean timedOut) {
        if (!loss.noticed) {
            loss.noticed = true;
            inFlight -= loss.packet.bytes;
            congestion.lost(loss.sentAt, timedOut, timeline.now());
            if (isSctp || isOrdered(loss.packet.transfer.channel)) {
                repeats.add(new Packet(loss.packet.transfer, loss.packet.bytes, true));
            }
            wake();
        }
    }

    private void arrive(Transfer transfer) {
        transfer.packetsToCome--;
        if (isOrdered(transfer.channel)) {
            Deque<Transfer> stream = streamOf(transfer.channel);
            while (!stream.isEmpty() && stream.element().packetsToCome == 0) {
                Transfer whole = stream.remove();
                destination.accept(whole.channel, whole.message);
            }
        } else if (transfer.packetsToCome == 0) {
            destination.accept(transfer.channel, transfer.message);
        }
    }

    @Override
    public long buffered() {
        return buffered;
    }

    @Override
    public int maxMessageBytes() {
        return isSctp ? Integer.MAX_VALUE : PacedLink.MESSAGE_BYTES;
    }

    @Override
    public int maxDatagramBytes() {
        return transport == Transport.WEBTRANSPORT ? Shard.MAX_BYTES : maxMessageBytes();
    }

    @Override
    public boolean mayLose() {
        return transport != Transport.WEBSOCKET;
    }

    /** Returns what has crossed the link once: not what waits for it, nor what was given up before its turn. */
    long carriedBytes() {
        return carriedBytes;
    }

    long repeatedBytes() {
        return repeatedBytes;
    }
}
