package io.github.w3cs.stream.sim;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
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
 * One direction of a virtual SCTP association. Messages are cut into packets, each lost on its own. A lost packet goes
 * again once three later ones are reported, or after the timeout, which is all that helps one that is lost twice. A
 * message of the frame channel is given up after its lifetime. There is no congestion control, and no report is lost.
 */
final class SctpPath implements Link {
    private static final int PACKET_BYTES = 1200;
    private static final int REPORTS_FOR_FAST_RETRANSMIT = 3;
    private static final long LEAST_TIMEOUT = 400 * Micros.MILLISECOND;
    private static final long LIFETIME = Channel.LIFETIME_MILLIS * Micros.MILLISECOND;

    private static final class Transfer {
        final Channel channel;
        final byte[] message;
        final long expiry;
        int packetsToCome;

        Transfer(Channel channel, byte[] message, long now) {
            this.channel = channel;
            this.message = message;
            expiry = channel.isReliable() ? Micros.NEVER : now + LIFETIME;
        }
    }

    private record Packet(Transfer transfer, int bytes, boolean repeat) {}

    private static final class Loss {
        final Packet packet;
        int reports;
        boolean noticed;

        Loss(Packet packet) {
            this.packet = packet;
        }
    }

    private final Timeline timeline;
    private final Conditions conditions;
    private final Random random;
    private final BiConsumer<Channel, byte[]> destination;
    private final Deque<Packet> fresh = new ArrayDeque<>();
    private final Deque<Packet> repeats = new ArrayDeque<>();
    private final List<Loss> unreported = new ArrayList<>();
    private final Map<Channel, Deque<Transfer>> ordered = new EnumMap<>(Channel.class);
    private double busyUntil;
    private boolean sending;
    private long buffered;
    private long carriedBytes;
    private long repeatedBytes;

    SctpPath(Timeline timeline, Conditions conditions, Random random, BiConsumer<Channel, byte[]> destination) {
        this.timeline = timeline;
        this.conditions = conditions;
        this.random = random;
        this.destination = destination;
    }

    @Override
    public void send(Channel channel, byte[] message) {
        Transfer transfer = new Transfer(channel, message, timeline.now());
        if (channel.isReliable()) {
            ordered.computeIfAbsent(channel, _ -> new ArrayDeque<>()).add(transfer);
        }
        for (int at = 0; at < message.length; at += PACKET_BYTES) {
            fresh.add(new Packet(transfer, Math.min(PACKET_BYTES, message.length - at), false));
            transfer.packetsToCome++;
        }
        buffered += message.length;
        wake();
    }

    private void wake() {
        if (!sending) {
            sending = true;
            busyUntil = Math.max(busyUntil, (double) timeline.now());
            timeline.at((long) busyUntil, this::sendNext);
        }
    }

    private void sendNext() {
        Packet packet = repeats.isEmpty() ? fresh.poll() : repeats.poll();
        if (packet == null) {
            sending = false;
            return;
        }
        buffered -= packet.repeat ? 0 : packet.bytes;
        if (timeline.now() <= packet.transfer.expiry) {
            busyUntil += conditions.microsToSend(packet.bytes);
            timeline.at((long) busyUntil, () -> {
                carriedBytes += packet.repeat ? 0 : packet.bytes;
                repeatedBytes += packet.repeat ? packet.bytes : 0;
            });
            transmit(packet, (long) busyUntil);
        }
        timeline.at((long) busyUntil, this::sendNext);
    }

    private void transmit(Packet packet, long departure) {
        if (random.nextDouble() < conditions.loss()) {
            Loss loss = new Loss(packet);
            timeline.at(departure + Math.max(LEAST_TIMEOUT, 4 * conditions.oneWay()), () -> retransmit(loss));
            if (!packet.repeat) {
                unreported.add(loss);
            }
            return;
        }
        long stray = (long) ((random.nextDouble() - 0.5) * conditions.jitterMillis() * Micros.MILLISECOND);
        long arrival = departure + conditions.oneWay() + stray;
        timeline.at(arrival, () -> arrive(packet.transfer));
        for (Iterator<Loss> losses = unreported.iterator(); losses.hasNext(); ) {
            Loss loss = losses.next();
            if (++loss.reports == REPORTS_FOR_FAST_RETRANSMIT) {
                losses.remove();
                timeline.at(arrival + conditions.oneWay(), () -> retransmit(loss));
            }
        }
    }

    private void retransmit(Loss loss) {
        if (!loss.noticed) {
            loss.noticed = true;
            repeats.add(new Packet(loss.packet.transfer, loss.packet.bytes, true));
            wake();
        }
    }

    private void arrive(Transfer transfer) {
        transfer.packetsToCome--;
        Deque<Transfer> queue = ordered.get(transfer.channel);
        if (queue == null && transfer.packetsToCome == 0) {
            destination.accept(transfer.channel, transfer.message);
        }
        while (queue != null && !queue.isEmpty() && queue.element().packetsToCome == 0) {
            destination.accept(transfer.channel, queue.remove().message);
        }
    }

    @Override
    public long buffered() {
        return buffered;
    }

    @Override
    public boolean mayLose() {
        return true;
    }

    /** Returns what has crossed the link once: not what waits for it, nor what was given up before its turn. */
    long carriedBytes() {
        return carriedBytes;
    }

    long repeatedBytes() {
        return repeatedBytes;
    }
}
