package io.github.w3cs.stream.sim;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.pace.Mark;
import io.github.w3cs.stream.pace.PacedLink;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.relay.Viewer;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Digest;
import java.util.Collection;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A receiver, joined to a relay by two virtual paths. It fetches missing bundles as a browser would over HTTP. */
class VirtualViewer implements Receiver.Listener, Relay.Listener {
    private static final long PUMP_INTERVAL = Micros.MILLISECOND;

    final Timeline timeline;
    final Receiver receiver;
    final VirtualLink down;
    final Viewer seat;

    long fetchedBytes;

    private final Relay relay;
    private final VirtualLink up;
    private final Conditions conditions;
    private final BundleStore own;
    private final BundleStore served;
    private final Consumer<Frame> screen;
    private final @Nullable PacedLink paced;
    private int datagrams;
    private long wakeUp = Micros.NEVER;

    /** What the two ends are made of: the codec, the receiver's options and bundles, and the relay's store. */
    record Ends(Codec codec, DecoderOptions options, Collection<Digest> held, BundleStore served) {}

    VirtualViewer(Timeline timeline, Relay relay, Conditions conditions, Ends ends, Consumer<Frame> screen) {
        this.timeline = timeline;
        this.relay = relay;
        this.conditions = conditions;
        this.screen = screen;
        own = ends.options.bundles();
        served = ends.served;
        Random seeds = new Random(conditions.seed());
        down = new VirtualLink(timeline, conditions, new Random(seeds.nextLong()), this::reachesPage);
        up = new VirtualLink(
                timeline, conditions, new Random(seeds.nextLong()), (_, message) -> reachesServer(message));
        receiver = new Receiver(ends.codec, ends.options, ends.held, this);
        paced = conditions.transport() == Transport.WEBTRANSPORT ? new PacedLink(down) : null;
        seat = relay.connect(paced == null ? down : paced, this);
        keepPumping();
    }

    private void keepPumping() {
        timeline.at(timeline.now() + PUMP_INTERVAL, () -> {
            relay.pump(timeline.now());
            if (paced != null) {
                paced.pump(timeline.now());
            }
            keepPumping();
        });
    }

    void start() {
        receiver.start(up, timeline.now());
        planTick();
    }

    private void reachesPage(Channel channel, byte[] message) {
        datagrams += channel.isReliable() ? 0 : 1;
        Mark mark = Mark.parse(message);
        if (mark == null) {
            reachesReceiver(channel, message);
        } else {
            up.send(channel, new Mark(mark.serial(), datagrams).toBytes());
        }
    }

    private void reachesServer(byte[] message) {
        Mark mark = Mark.parse(message);
        if (mark == null) {
            reachesRelay(message);
        } else if (paced != null) {
            paced.echoed(mark, timeline.now());
        }
    }

    void reachesReceiver(Channel channel, byte[] message) {
        receiver.accept(channel, message, timeline.now());
        planTick();
    }

    void reachesRelay(byte[] message) {
        relay.receive(seat, message, timeline.now());
        relay.pump(timeline.now());
    }

    void tick() {
        receiver.tick(timeline.now());
        planTick();
    }

    private void planTick() {
        long deadline = receiver.deadline();
        if (deadline < wakeUp || wakeUp <= timeline.now()) {
            wakeUp = deadline;
            timeline.at(deadline, () -> {
                if (wakeUp == deadline) {
                    tick();
                }
            });
        }
    }

    @Override
    public void show(Frame frame) {
        screen.accept(frame);
    }

    @Override
    public void bundleNeeded(Digest digest, int bytes) {
        Blob records = served.get(digest);
        if (records != null) {
            fetchedBytes += bytes;
            timeline.at(timeline.now() + 2 * conditions.oneWay() + (long) conditions.microsToSend(bytes), () -> {
                own.put(digest, records);
                receiver.retryBundle(timeline.now());
                planTick();
            });
        }
    }

    @Override
    public void dropped(int frameNumber, Drop reason) {}

    @Override
    public void failed(String cause) {}
}
