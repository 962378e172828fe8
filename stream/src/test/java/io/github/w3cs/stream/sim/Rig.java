package io.github.w3cs.stream.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A relay that plays the {@link Scene} to viewers whose links a test can interfere with. */
final class Rig implements AutoCloseable {
    final Timeline timeline = new Timeline();
    final BundleCache served = new BundleCache(64 << 20);
    final Relay relay;

    IntFunction<Frame> scene = Scene::frame;
    int number;

    private final List<Watcher> watchers = new ArrayList<>();

    Rig(int protocol) {
        relay = new Relay(
                Codec.preferred(),
                EncoderOptions.defaults().withProtocol(protocol).withBundles(served, digest -> false));
    }

    Watcher join() {
        return join(Conditions.of(100, 0, 1), new BundleCache(64 << 20), List.of());
    }

    Watcher join(Conditions link, BundleStore store, List<Digest> held) {
        var ends = new VirtualViewer.Ends(
                Codec.preferred(), DecoderOptions.defaults().withBundles(store), held, served);
        Watcher watcher = new Watcher(link, ends);
        watchers.add(watcher);
        watcher.start();
        return watcher;
    }

    /** Offers frames at 40 a second. */
    void play(int frames) {
        for (int i = 0; i < frames; i++) {
            relay.offer(scene.apply(++number), timeline.now());
            timeline.runFor(25 * Micros.MILLISECOND);
        }
    }

    /** Lets what is on its way arrive. */
    void settle() {
        timeline.runFor(Micros.SECOND);
    }

    @Override
    public void close() {
        relay.close();
        watchers.forEach(watcher -> watcher.receiver.close());
    }

    final class Watcher extends VirtualViewer {
        final List<Integer> shown = new ArrayList<>();
        final Map<Integer, Drop> drops = new TreeMap<>();
        final List<Runnable> heldBack = new ArrayList<>();
        final List<Envelope> frameHeaders = new ArrayList<>();

        /** Says which envelopes do not reach the receiver until {@link #release}. */
        BiPredicate<Channel, Envelope> holds = (channel, header) -> false;

        boolean asleep;
        String failure;

        Watcher(Conditions link, Ends ends) {
            super(Rig.this.timeline, relay, link, ends, frame -> {});
        }

        @Override
        void reachesReceiver(Channel channel, byte[] message) {
            Envelope header = header(message);
            if (header != null && header.kind() == MessageKind.FRAME && header.fragmentIndex() == 0) {
                frameHeaders.add(header);
            }
            if (asleep || (header != null && holds.test(channel, header))) {
                heldBack.add(() -> super.reachesReceiver(channel, message));
            } else {
                super.reachesReceiver(channel, message);
            }
        }

        @Override
        void tick() {
            if (!asleep) {
                super.tick();
            }
        }

        void release() {
            asleep = false;
            holds = (channel, header) -> false;
            heldBack.forEach(Runnable::run);
            heldBack.clear();
        }

        /** Returns the frames from a number on that were offered but not shown. */
        List<Integer> missed(int from) {
            return IntStream.rangeClosed(from, number)
                    .filter(frame -> !shown.contains(frame))
                    .boxed()
                    .toList();
        }

        @Override
        public void show(Frame frame) {
            assertThat(Tolerance.V1.difference(scene.apply(frame.number()), frame))
                    .isEmpty();
            shown.add(frame.number());
        }

        @Override
        public void dropped(int frameNumber, Drop reason) {
            drops.put(frameNumber, reason);
        }

        @Override
        public void failed(String cause) {
            failure = cause;
        }

        private static Envelope header(byte[] message) {
            try {
                return Envelope.parse(message, 0, message.length, Limits.DEFAULT);
            } catch (W3csException shardOrProbe) {
                return null;
            }
        }
    }
}
