package io.github.w3cs.server;

import io.github.w3cs.server.net.WebTransportLink;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.relay.Viewer;
import java.util.EnumMap;
import java.util.Map;

/** The transports that one viewer has open. The stream and the sound run on the one that its last HELLO came by. */
final class Carriers {
    private static final long MOST_BYTES_BEFORE_SOUND = 64 << 10; // behind more, it would come too late to play

    private record Carrier(Link link, Viewer seat) {}

    private final Hub hub;
    private final Relay.Listener listener;
    private final Map<Transport, Carrier> open = new EnumMap<>(Transport.class);
    private Transport current = Transport.WEBSOCKET;
    private long sentBytes;

    Carriers(Hub hub, Relay.Listener listener) {
        this.hub = hub;
        this.listener = listener;
    }

    Transport current() {
        return current;
    }

    /** Returns the bytes of the stream that were given to any of the transports. */
    long sentBytes() {
        return sentBytes;
    }

    /** Returns the bytes that wait for the link. */
    long backlog() {
        Carrier carrier = open.get(current);
        return carrier == null ? 0 : carrier.link.buffered();
    }

    void add(Transport transport, Link link) {
        open.put(transport, new Carrier(link, hub.relay.connect(new Counted(transport, link), listener)));
    }

    void remove(Transport transport) {
        Carrier carrier = open.remove(transport);
        if (carrier != null) {
            hub.relay.disconnect(carrier.seat);
        }
        current = current == transport ? Transport.WEBSOCKET : current;
    }

    /** Ends the session, if there is one, and makes ready for the next on a transport. */
    void moveTo(Transport transport) {
        open.values().forEach(carrier -> hub.relay.disconnect(carrier.seat));
        current = transport;
    }

    void receive(Transport transport, byte[] message) {
        Carrier carrier = open.get(transport);
        if (carrier != null) {
            hub.relay.receive(carrier.seat, message, hub.now());
        }
    }

    void play(SoundFeed.Step sound) {
        Carrier carrier = open.get(current);
        if (carrier != null) {
            Link link = carrier.link;
            if (link instanceof WebTransportLink datagrams) {
                datagrams.sendAhead(sound.doubled());
            } else if (link.buffered() < MOST_BYTES_BEFORE_SOUND) {
                link.send(Channel.FRAME, link.mayLose() ? sound.doubled() : sound.alone());
            }
        }
    }

    private final class Counted implements Link {
        private final Transport transport;
        private final Link link;

        Counted(Transport transport, Link link) {
            this.transport = transport;
            this.link = link;
        }

        @Override
        public void send(Channel channel, byte[] message) {
            sentBytes += message.length;
            hub.metrics.sentBytes.labelValues(transport.key()).inc(message.length);
            link.send(channel, message);
        }

        @Override
        public long buffered() {
            return link.buffered();
        }

        @Override
        public int maxMessageBytes() {
            return link.maxMessageBytes();
        }

        @Override
        public int maxDatagramBytes() {
            return link.maxDatagramBytes();
        }

        @Override
        public double loss(double reported) {
            return link.loss(reported);
        }

        @Override
        public boolean mayLose() {
            return link.mayLose();
        }
    }
}
