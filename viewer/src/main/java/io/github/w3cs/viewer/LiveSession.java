package io.github.w3cs.viewer;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.viewer.browser.JsBytes;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A receiver whose link, bundle store and listener are the worker's. */
final class LiveSession implements Receiver.Listener, BundleStore {
    /** Bundles live in IndexedDB; memory holds just those on their way in or out. */
    private static final int CACHE_BYTES = 1 << 20;

    private final Host host;
    private final Screen screen;
    private final BundleCache recent = new BundleCache(CACHE_BYTES);
    private final Terms terms;
    private final Receiver receiver;

    LiveSession(Host host, Screen screen, Codec codec, DecoderOptions options, List<Digest> held) {
        this.host = host;
        this.screen = screen;
        this.terms = screen.terms();
        this.receiver = new Receiver(codec, options.withBundles(this).withLimits(terms.limits()), held, this);
    }

    Receiver receiver() {
        return receiver;
    }

    void start(long now) {
        receiver.start(
                (channel, message) -> host.send(channel.id(), JsBytes.copyOf(message)), terms.capabilities(), now);
    }

    /** Takes a bundle on trust: the decoder verifies it, and asks again if it is wrong. */
    void supply(Digest digest, Blob records, long now) {
        recent.put(digest, records);
        receiver.retryBundle(now);
    }

    String statistics(long now) {
        Receiver.Statistics figures = receiver.statistics(now);
        JsonObject drops = new JsonObject();
        figures.drops().forEach((reason, count) -> drops.put(reason.key(), count));
        return JsonWriter.string(
                Map.of("drops", drops, "roundTripMicros", figures.roundTrip(), "loss", figures.loss()));
    }

    @Override
    public @Nullable Blob get(Digest digest) {
        return recent.get(digest);
    }

    @Override
    public void put(Digest digest, Blob records) {
        recent.put(digest, records);
        host.keepBundle(digest.toString(), JsBytes.copyOf(records.backingArray()));
    }

    @Override
    public void show(Frame frame) {
        screen.show(frame);
    }

    @Override
    public void bundleNeeded(Digest digest, int bytes) {
        host.needBundle(digest.toString());
    }

    @Override
    public void refused(W3csException fault) {
        host.warn(String.valueOf(fault.getMessage()));
    }

    @Override
    public void failed(String cause) {
        host.failed(cause);
    }
}
