package io.github.w3cs.stream.pace;

import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.support.Micros;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Sets the rate of a link that would send at any rate, and whose frame channel is datagrams. Messages wait here for their
 * turn. {@link Mark}s go between them, and their echoes tell how much has left the path, and how long the queue on it is.
 * It has no clock: call {@link #pump} after sending, after an echo, and by the time that it returns.
 */
public final class PacedLink implements Link {
    /** The most bytes that it ever has in flight, which the link below must allow whatever is lost. */
    public static final int LARGEST_WINDOW = DelayWindow.LARGEST;

    /** A size for the messages of the link below: small enough to pace, and to let sound pass. */
    public static final int MESSAGE_BYTES = 8 << 10;

    private static final int BYTES_A_MARK = 4 << 10;
    private static final int MOST_MARKS = 2 * LARGEST_WINDOW / BYTES_A_MARK;
    private static final long MARK_AGAIN = 40 * Micros.MILLISECOND;
    private static final long BURST = 2 * Micros.MILLISECOND; // timers are no finer

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Queued(Channel channel, byte[] message) {}

    /** A mark on its way, with the counts of all that was sent up to it. */
    private record Flight(int serial, long sentAt, long bytes, int datagrams, long load) {}

    private final Link below;
    private final DelayWindow window = new DelayWindow();
    private final Deque<Queued> queue = new ArrayDeque<>();
    private final Deque<Flight> flights = new ArrayDeque<>();
    private long queued;
    private long sent;
    private long marked;
    private long confirmed;
    private int sentDatagrams;
    private int confirmedDatagrams;
    private int lostDatagrams;
    private int serial;
    private long lastMark;
    private double nextTurn = Micros.LONG_AGO;

    /** Paces a link. */
    public PacedLink(Link below) {
        this.below = below;
    }

    @Override
    public void send(Channel channel, byte[] message) {
        queue.add(new Queued(channel, message));
        queued += message.length;
    }

    /** Sends a small datagram that cannot wait, such as sound. It counts towards the window all the same. */
    public void sendAhead(byte[] datagram) {
        transmit(Channel.FRAME, datagram);
    }

    /** {@return when to call again, having sent what is due} */
    public long pump(long now) {
        if (serial == 0 && !queue.isEmpty()) {
            mark(now); // ahead of all else, it finds the round trip of the empty path
        }
        nextTurn = Math.max(nextTurn, (double) (now - BURST));
        while (!queue.isEmpty() && hasRoom() && nextTurn <= now) {
            Queued next = queue.remove();
            queued -= next.message.length;
            nextTurn += next.message.length / window.pace();
            transmit(next.channel, next.message);
            if (sent - marked >= BYTES_A_MARK || queue.isEmpty() || !hasRoom()) {
                mark(now);
            }
        }
        if (hasRoom()) {
            return queue.isEmpty() ? Micros.NEVER : (long) nextTurn + 1;
        } else if (now - lastMark >= MARK_AGAIN) {
            mark(now); // the last ones may be lost
        }
        return lastMark + MARK_AGAIN;
    }

    private boolean hasRoom() {
        return sent - confirmed < window.bytes();
    }

    private void transmit(Channel channel, byte[] message) {
        sent += message.length;
        sentDatagrams += channel.isReliable() ? 0 : 1;
        below.send(channel, message);
    }

    private void mark(long now) {
        transmit(Channel.FRAME, new Mark(++serial, 0).toBytes());
        flights.add(new Flight(serial, now, sent, sentDatagrams, sent - confirmed));
        if (flights.size() > MOST_MARKS) {
            flights.remove();
        }
        marked = sent;
        lastMark = now;
    }

    /**
     * Takes a mark that has come back. It has overtaken all older ones, so they are in flight no more.
     *
     * @return whether it was awaited
     */
    public boolean echoed(Mark mark, long now) {
        long before = confirmed;
        while (!flights.isEmpty() && flights.element().serial - mark.serial() <= 0) {
            Flight flight = flights.remove();
            if (flight.serial == mark.serial()) {
                int lost = flight.datagrams - mark.datagrams();
                window.measured(Math.max(1, now - flight.sentAt), flight.load, flight.bytes - confirmed, now);
                window.counted(flight.datagrams - confirmedDatagrams, lost - lostDatagrams, now);
                confirmed = flight.bytes;
                confirmedDatagrams = flight.datagrams;
                lostDatagrams = lost;
            }
        }
        return confirmed != before;
    }

    @Override
    public double loss(double reported) {
        return window.loss(reported);
    }

    /** While the window is full, it counts as one message more: a frame that was made now would only grow old here. */
    @Override
    public long buffered() {
        return queued + below.buffered() + (hasRoom() ? 0 : MESSAGE_BYTES);
    }

    @Override
    public int maxMessageBytes() {
        return below.maxMessageBytes();
    }

    @Override
    public int maxDatagramBytes() {
        return below.maxDatagramBytes();
    }

    @Override
    public boolean mayLose() {
        return true;
    }
}
