package io.github.w3cs.stream.relay;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.parity.GivenUp;
import io.github.w3cs.stream.parity.Probe;
import io.github.w3cs.stream.parity.Shard;
import io.github.w3cs.stream.support.Micros;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.W3csException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Sends one stream of frames to any number of viewers, each as fast as it can take them. It has no I/O and no clock, and
 * never waits: pass it each frame and message with the time in microseconds. It is not thread-safe.
 *
 * <p>A viewer that joins, reconnects or falls behind gets a session of its own, which starts with a snapshot of what the
 * newest frame needs. Viewers that keep up are moved into one session, so that each frame is encoded once. The move is
 * cheap, since bundles that all of them hold go as references.
 */
public final class Relay implements AutoCloseable {
    /** What a relay has to tell about one viewer. It must not call back into the relay. */
    public interface Listener {
        /** Tells of a frame that the viewer will not be sent. */
        default void dropped(int frameNumber, Drop reason) {}

        /** Tells of a frame that does not fit the viewer's limits or capabilities. */
        default void unencodable(int frameNumber, W3csException fault) {
            dropped(frameNumber, Drop.UNENCODABLE);
        }

        /** Tells of a frame that is on its way to the viewer, and of the size of its messages. */
        default void sent(int frameNumber, long bytes) {}

        /** Tells that the viewer has decoded a frame; perhaps more than once. */
        default void acknowledged(int frameNumber) {}

        /** Tells the {@linkplain Encoder#looseness looseness} of the viewer's first frame, and each change of it. */
        default void loosened(int looseness) {}

        /** {@return the width in pixels of the area in which the viewer draws, or 0 if that is not known} */
        default int viewWidth() {
            return 0;
        }

        /** {@return the height of that area} */
        default int viewHeight() {
            return 0;
        }

        /** Tells that the viewer's session is over. It gets another if it says HELLO again. */
        default void failed(String cause) {}
    }

    private static final long MERGE_INTERVAL = 3 * Micros.SECOND;

    private final Codec codec;
    private final EncoderOptions options;
    private final Executor encoding;
    private final Map<Viewer, Group> seats = new LinkedHashMap<>();
    private int nextSession;
    private @Nullable Frame newest;
    private long offers;
    private long lastRegrouping;

    /** Encodes with these options, cut to what each viewer takes. Their session id is the first of a rising run. */
    public Relay(Codec codec, EncoderOptions options) {
        this(codec, options, Runnable::run);
    }

    /** Encodes on an executor, so that no session waits for another's encoder. Call {@link #pump} after each task. */
    public Relay(Codec codec, EncoderOptions options, Executor encoding) {
        this.encoding = encoding;
        this.codec = codec;
        this.options = options;
        nextSession = options.session();
    }

    /** {@return the place of a receiver on a link; its stream starts when it says HELLO} */
    public Viewer connect(Link link, Listener listener) {
        return new Viewer(link, listener);
    }

    /** Ends a viewer's session. */
    public void disconnect(Viewer viewer) {
        Group group = seats.remove(viewer);
        if (group != null) {
            group.remove(viewer);
        }
        viewer.outbox.clear();
    }

    /** Takes the next frame, whose number must be higher than the last. It replaces one that is still unsent. */
    public void offer(Frame frame, long now) {
        Frame replaced = newest;
        seats.forEach((viewer, group) -> {
            if (replaced != null && group.hasStarted() && group.lacks(offers)) {
                viewer.listener.dropped(replaced.number(), Drop.CONGESTION);
            }
        });
        new HashSet<>(seats.values()).forEach(group -> group.closeOffer(offers));
        newest = frame;
        offers++;
        regroup(now);
        pump(now);
    }

    /** Takes a message from a viewer, on any channel. Call {@link #pump} after a batch of them. */
    public void receive(Viewer viewer, byte[] message, long now) {
        Probe probe = Probe.parse(message);
        GivenUp givenUp = GivenUp.parse(message);
        Shard shard = viewer.outbox.link.maxMessageBytes() < Shard.LARGEST_HELLO ? Shard.parse(message) : null;
        if (probe != null) {
            viewer.outbox.setLoss(probe.loss());
            viewer.outbox.heardFromViewer(now);
            if (viewer.outbox.link.buffered() < Outbox.LINK_BUFFER_BYTES) {
                viewer.outbox.link.send(Channel.FRAME, message);
            }
        } else if (givenUp != null) {
            viewer.outbox.window.givenUp(givenUp.frameNumber());
        } else if (shard != null) {
            viewer.shards.accept(shard).forEach(envelope -> receiveControl(viewer, envelope, now));
        } else {
            receiveControl(viewer, message, now);
        }
    }

    private void receiveControl(Viewer viewer, byte[] message, long now) {
        try {
            int session =
                    Envelope.parse(message, 0, message.length, Limits.DEFAULT).session();
            Group group = seats.get(viewer);
            obey(viewer, codec.readControl(message), group != null && group.session == session ? group : null, now);
        } catch (W3csException fault) {
            fail(viewer, new Control.Failure(fault.rule().number(), fault.detail()));
        }
    }

    /** The group is null if the message is about a session that is over. */
    private void obey(Viewer viewer, Control control, @Nullable Group group, long now) {
        switch (control) {
            case Control.Hello hello -> {
                disconnect(viewer);
                viewer.hello = hello.within(options.limits()); // so that unlike devices can still share an encoder
                viewer.outbox.window.forgetFlights();
                seat(viewer, now);
            }
            case Control.Ack ack -> {
                viewer.holds(ack.bundles());
                for (int number : ack.frames()) {
                    viewer.outbox.window.acknowledged(number, now);
                    if (group != null) {
                        group.acknowledge(viewer, number);
                        viewer.outbox.decoded(number);
                        viewer.listener.acknowledged(number);
                    }
                }
            }
            case Control.Repair repair -> {
                if (group != null) {
                    group.repair(viewer, repair.frameNumber());
                    viewer.outbox.window.acknowledged(repair.frameNumber(), now);
                }
            }
            case Control.Failure failure -> {
                disconnect(viewer);
                viewer.listener.failed(failure.message());
            }
        }
    }

    /** Those who come between the same two frames, and hold the same bundles, share their snapshot. */
    private void seat(Viewer viewer, long now) {
        for (Map.Entry<Viewer, Group> seat : seats.entrySet()) {
            Viewer other = seat.getKey();
            if (!seat.getValue().hasStarted()
                    && other.takesSameStreamAs(viewer)
                    && other.bundles.equals(viewer.bundles)
                    && other.outbox.isReady(now)) {
                join(viewer, seat.getValue());
                return;
            }
        }
        startSession(List.of(viewer), now);
    }

    private void startSession(List<Viewer> viewers, long now) {
        viewers.forEach(this::disconnect);
        lastRegrouping = now;
        try {
            Group group = new Group(codec, options.withSession(nextSession++), viewers.get(0), encoding);
            viewers.forEach(viewer -> join(viewer, group));
        } catch (IllegalArgumentException unsuitable) {
            viewers.forEach(viewer -> fail(viewer, new Control.Failure("", String.valueOf(unsuitable.getMessage()))));
        }
    }

    private void join(Viewer viewer, Group group) {
        viewer.startsSession();
        group.viewers.add(viewer);
        seats.put(viewer, group);
    }

    private void regroup(long now) {
        for (Map.Entry<Viewer, Group> seat : new LinkedHashMap<>(seats).entrySet()) {
            if (seat.getKey().isBurden() && seat.getValue().viewers.size() > 1) {
                seat.getKey().splitOff(now);
                startSession(List.of(seat.getKey()), now);
            }
        }
        if (now - lastRegrouping >= MERGE_INTERVAL && encoders() > 1) {
            lastRegrouping = now;
            List<Viewer> willing = seats.keySet().stream()
                    .filter(viewer -> viewer.isGoodCompany(now))
                    .toList();
            for (Viewer viewer : willing) {
                List<Viewer> alike =
                        willing.stream().filter(viewer::takesSameStreamAs).toList();
                if (alike.stream().map(seats::get).distinct().count() > 1) {
                    startSession(alike, now);
                }
            }
        }
    }

    private void fail(Viewer viewer, Control.Failure failure) {
        Group group = seats.get(viewer);
        disconnect(viewer);
        viewer.outbox.link.send(Channel.CONTROL, codec.writeControl(failure, group == null ? 0 : group.session, 1));
        viewer.listener.failed(failure.message());
    }

    /** Sends what there is room for. Call it after messages have come, and when a link's buffer has drained. */
    public void pump(long now) {
        for (Group group : new LinkedHashSet<>(seats.values())) {
            Throwable fault = group.send(now);
            if (fault == null && newest != null) {
                group.encodeIfWanted(newest, offers, now);
                fault = group.send(now);
            }
            if (fault != null) {
                Control.Failure failure = new Control.Failure("", "the encoder failed: " + fault);
                group.viewers.forEach(viewer -> fail(viewer, failure));
            }
        }
    }

    /** {@return how many encoders serve the viewers} */
    public int encoders() {
        return new HashSet<>(seats.values()).size();
    }

    /** Ends every session and frees the encoders. */
    @Override
    public void close() {
        List.copyOf(seats.keySet()).forEach(this::disconnect);
    }
}
