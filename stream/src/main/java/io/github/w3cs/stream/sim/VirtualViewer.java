package io.github.w3cs.stream.sim;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.relay.Viewer;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Digest;
import java.util.Collection;
import java.util.Random;
import java.util.function.Consumer;

/** A receiver, joined to a relay by two virtual paths. It fetches missing bundles as a browser would over HTTP. */
class VirtualViewer implements Receiver.Listener, Relay.Listener {
    private static final long PUMP_INTERVAL = 5 * Micros.MILLISECOND;

    final Timeline timeline;
    final Receiver receiver;
    final SctpPath down;
    final Viewer seat;

    long fetchedBytes;

    private final Relay relay;
    private final SctpPath up;
    private final Conditions conditions;
    private final BundleStore own;
    private final BundleStore served;
    private final Consumer<Frame> screen;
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
        down = new SctpPath(timeline, conditions, new Random(seeds.nextLong()), this::reachesReceiver);
        up = new SctpPath(
                timeline, conditions, new Random(seeds.nextLong()), (channel, message) -> reachesRelay(message));
        receiver = new Receiver(ends.codec, ends.options, ends.held, this);
        seat = relay.connect(down, this);
        keepPumping();
    }

    private void keepPumping() {
        timeline.at(timeline.now() + PUMP_INTERVAL, () -> {
            relay.pump(timeline.now());
            keepPumping();
        });
    }

    void start() {
        receiver.start(up, timeline.now());
        planTick();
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
