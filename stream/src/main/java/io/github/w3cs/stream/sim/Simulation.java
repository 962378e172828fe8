package io.github.w3cs.stream.sim;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.Drop;
import io.github.w3cs.stream.pack.Pack;
import io.github.w3cs.stream.relay.Relay;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.stream.support.Distribution;
import io.github.w3cs.stream.support.Micros;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays frames through a relay, a virtual link and a receiver, and checks each that is shown against its original. The
 * clock starts once the first frame is shown and acknowledged. Encoding and decoding take no virtual time, so the same
 * input gives the same outcome.
 */
public final class Simulation implements AutoCloseable {
    private static final long CACHE_BYTES = 192 << 20;
    private static final long LONGEST_START = 3600 * Micros.SECOND;
    private static final long LONGEST_END = 30 * Micros.SECOND;

    private static final long REFRESH = Micros.SECOND / 60;

    private record Offer(Frame frame, long time, int looseness) {}

    private record Decoded(Frame frame, long time) {}

    private final Timeline timeline = new Timeline();
    private final Relay relay;
    private final VirtualViewer viewer;
    private final Conditions conditions;
    private final Fidelity.Check check;
    private final long interval;
    private final Map<Integer, Offer> undecided = new LinkedHashMap<>();
    private final Map<Drop, Long> drops = new EnumMap<>(Drop.class);
    private final Distribution delays = new Distribution();
    private final Distribution gaps = new Distribution();
    private final List<Frame> newlyShown = new ArrayList<>();
    private @Nullable String failure;
    private @Nullable Decoded undrawn;
    private boolean running;
    private long offered;
    private int looseness = 1;
    private long shown;
    private long wrong;
    private long lastShown;
    private long startBytes;
    private long startTime;
    private long sentAtStart;
    private long repeatedAtStart;
    private long sentBytes;
    private long repeatedBytes;
    private long duration;

    /** Joins a relay with these options to a receiver that holds a pack, if one is given. */
    public Simulation(
            Codec codec, EncoderOptions options, @Nullable Pack pack, Conditions conditions, double framesPerSecond) {
        this.conditions = conditions;
        check = options.newCheck();
        interval = Math.max(1, Math.round(Micros.SECOND / framesPerSecond));
        BundleStore served = new BundleCache(CACHE_BYTES);
        BundleStore cache = new BundleCache(CACHE_BYTES);
        relay = new Relay(codec, options.withBundles(served, digest -> false));
        DecoderOptions decoding = DecoderOptions.defaults()
                .withLimits(options.limits())
                .withBundles(pack == null ? cache : pack.behind(cache));
        var ends = new VirtualViewer.Ends(codec, decoding, pack == null ? List.of() : pack.digests(), served);
        viewer = new VirtualViewer(timeline, relay, conditions, ends, this::decoded) {
            @Override
            public void loosened(int times) {
                looseness = times;
            }

            @Override
            public void sent(int frameNumber, long bytes) {
                super.sent(frameNumber, bytes);
                undecided.computeIfPresent(frameNumber, (_, offer) -> new Offer(offer.frame, offer.time, looseness));
            }

            @Override
            public void dropped(int frameNumber, Drop reason) {
                drop(frameNumber, reason);
            }

            @Override
            public void acknowledged(int frameNumber) {
                running = true;
            }

            @Override
            public void failed(String cause) {
                failure = cause;
            }
        };
        viewer.start();
    }

    /**
     * Offers the next frame and lets one frame's time pass.
     *
     * @return the frames that were shown meanwhile
     * @throws IOException if the session fails
     */
    public List<Frame> play(Frame frame) throws IOException {
        offered++;
        undecided.put(frame.number(), new Offer(frame, timeline.now(), 1));
        relay.offer(frame, timeline.now());
        if (running) {
            timeline.runFor(interval);
            duration += interval;
            sentBytes = viewer.down.carriedBytes() - sentAtStart;
            repeatedBytes = viewer.down.repeatedBytes() - repeatedAtStart;
        } else {
            runUntil(() -> running || (shown == 0 && undecided.isEmpty()), LONGEST_START);
            sentAtStart = viewer.down.carriedBytes();
            repeatedAtStart = viewer.down.repeatedBytes();
        }
        return takeShown();
    }

    /**
     * Lets the link run dry.
     *
     * @return the frames that were shown meanwhile
     * @throws IOException if the session fails
     */
    public List<Frame> finish() throws IOException {
        runUntil(undecided::isEmpty, LONGEST_END);
        List.copyOf(undecided.keySet()).forEach(number -> drop(number, Drop.NEVER_ARRIVED));
        return takeShown();
    }

    private void runUntil(BooleanSupplier done, long longest) {
        for (long end = timeline.now() + longest; !done.getAsBoolean() && failure == null && timeline.now() < end; ) {
            timeline.runFor(Micros.MILLISECOND);
        }
    }

    private List<Frame> takeShown() throws IOException {
        if (failure != null) {
            throw new IOException("the session failed: " + failure);
        }
        List<Frame> frames = List.copyOf(newlyShown);
        newlyShown.clear();
        return frames;
    }

    /** A display shows the newest frame at each refresh, so of frames that come in a burst only the last counts. */
    private void decoded(Frame frame) {
        long now = timeline.now();
        if (conditions.transport() == Transport.IDEAL || shown == 0) {
            show(frame, now);
            return;
        } else if (undrawn != null) {
            drop(undrawn.frame.number(), Drop.STALE);
        }
        undrawn = new Decoded(frame, now);
        timeline.at(Math.ceilDiv(now, REFRESH) * REFRESH, () -> {
            if (undrawn != null) {
                show(undrawn.frame, undrawn.time);
            }
            undrawn = null;
        });
    }

    private void show(Frame frame, long now) {
        Offer offer = undecided.remove(frame.number());
        wrong += offer == null
                        || check.difference(offer.frame, frame, offer.looseness).isPresent()
                ? 1
                : 0;
        if (++shown == 1) {
            startTime = now;
            startBytes = viewer.down.carriedBytes() + viewer.fetchedBytes;
        } else if (offer != null) {
            delays.add(now - offer.time - conditions.oneWay());
        }
        if (shown > 2) {
            gaps.add(now - lastShown);
        }
        lastShown = now;
        List.copyOf(undecided.keySet()).stream()
                .filter(older -> older - frame.number() < 0)
                .forEach(older -> drop(older, Drop.NEVER_ARRIVED));
        newlyShown.add(frame);
    }

    private void drop(int frameNumber, Drop reason) {
        if (undecided.remove(frameNumber) != null) {
            drops.merge(reason, 1L, Long::sum);
        }
    }

    /** {@return the figures; call {@link #finish} first} */
    public Outcome outcome() {
        return new Outcome(
                offered,
                shown,
                wrong,
                new EnumMap<>(drops),
                startBytes,
                startTime,
                duration,
                sentBytes,
                repeatedBytes,
                delays,
                gaps);
    }

    @Override
    public void close() {
        relay.close();
        viewer.receiver.close();
    }
}
