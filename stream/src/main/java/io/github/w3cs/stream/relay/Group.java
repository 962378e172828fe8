package io.github.w3cs.stream.relay;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.W3csException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One session and its encoder, shared by viewers. The encoder refers only to what all of them have acknowledged. */
final class Group {
    private static final int MOST_UNACKNOWLEDGED = 256;

    final int session;
    final List<Viewer> viewers = new CopyOnWriteArrayList<>(); // the encoder's thread asks what they hold

    private final EncoderLane lane;
    private final Map<Integer, Set<Viewer>> awaited = new LinkedHashMap<>();
    private final Capacity capacity = new Capacity();
    private long lastOffer;
    private int lastNumber;
    private int lastRecovery;

    /** The first viewer's HELLO and link set the terms. */
    Group(Codec codec, EncoderOptions options, Viewer first, Executor executor) {
        session = options.session();
        EncoderOptions terms = options.negotiatedWith(Objects.requireNonNull(first.hello))
                .withMaxEnvelopeBytes(first.outbox.maxEnvelopeBytes())
                .withBundles(
                        options.bundles(),
                        digest -> viewers.stream().allMatch(viewer -> viewer.bundles.contains(digest)));
        lane = new EncoderLane(codec.newEncoder(terms), executor);
    }

    boolean hasStarted() {
        return lastOffer != 0;
    }

    /** Returns whether the offer with this count is still to be encoded. */
    boolean lacks(long offer) {
        return lastOffer != offer;
    }

    /** Hears that the offer with this count is about to be replaced. */
    void closeOffer(long offer) {
        capacity.offered(hasStarted() && lacks(offer) && !lane.isBusy());
    }

    /** Encodes a frame, but only once a viewer can take it: until then a newer one may replace it at no cost. */
    void encodeIfWanted(Frame frame, long offer, long now) {
        if (lacks(offer) && !lane.isBusy() && viewers.stream().anyMatch(viewer -> viewer.outbox.isReady(now))) {
            lastOffer = offer;
            tellOfViewers();
            lane.start(frame);
        }
    }

    private void tellOfViewers() {
        int width = viewers.stream()
                .mapToInt(viewer -> viewer.listener.viewWidth())
                .max()
                .orElse(0);
        int height = viewers.stream()
                .mapToInt(viewer -> viewer.listener.viewHeight())
                .max()
                .orElse(0);
        int rate = capacity.bytesPerFrame();
        lane.tell(encoder -> {
            encoder.setViewSize(width, height);
            encoder.limitRate(rate);
        });
    }

    /** Sends what the encoder has finished, and returns the fault that has broken the encoder, if any. */
    @Nullable
    Throwable send(long now) {
        EncoderLane.Result result = lane.poll();
        if (result != null && result.fault() instanceof W3csException refused) {
            viewers.forEach(viewer -> viewer.listener.unencodable(result.frameNumber(), refused));
        } else if (result != null && result.fault() != null) {
            return result.fault();
        } else if (result != null) {
            lastNumber = result.frameNumber();
            lastRecovery = result.messages().getLast().isDisposable() ? lastRecovery : lastNumber;
            awaited.put(lastNumber, new HashSet<>(viewers));
            if (awaited.size() > MOST_UNACKNOWLEDGED) {
                awaited.remove(awaited.keySet().iterator().next());
            }
            capacity.sent(result.messages());
            viewers.forEach(viewer -> viewer.send(result.messages(), result.looseness(), now));
        }
        viewers.forEach(viewer -> viewer.outbox.pump(now));
        return null;
    }

    void acknowledge(Viewer viewer, int frameNumber) {
        Set<Viewer> others = awaited.get(frameNumber);
        if (others != null && others.remove(viewer) && others.isEmpty()) {
            awaited.remove(frameNumber);
            lane.tell(encoder -> encoder.acknowledge(frameNumber));
        }
    }

    void repair(Viewer viewer, int frameNumber) {
        if (hasStarted() && frameNumber - lastRecovery >= 0 && frameNumber - lastNumber <= 0) {
            viewer.askedForRepair();
            lastRecovery = lastNumber + 1; // the one to come answers every request so far
            lane.tell(Encoder::requestRecovery);
        }
    }

    void remove(Viewer viewer) {
        viewers.remove(viewer);
        if (viewers.isEmpty()) {
            lane.close();
        } else {
            // What only this viewer lacked, all now have.
            List.copyOf(awaited.keySet()).forEach(number -> acknowledge(viewer, number));
        }
    }
}
