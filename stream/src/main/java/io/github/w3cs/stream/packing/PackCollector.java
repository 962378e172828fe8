package io.github.w3cs.stream.packing;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Finds the bundles that a relay would send to the viewers of one capture. A session bundles meshes only as it starts, so
 * a new one starts every 40 frames, as for a viewer that joins then. What two starts in a row send is taken to last.
 */
public final class PackCollector implements Closeable {
    private static final int FRAMES_PER_SESSION = 40;

    private final BundleStore pack;
    private final Codec codec;
    private final EncoderOptions options;
    private final Map<Digest, Blob> sent = new LinkedHashMap<>();
    private Set<Digest> lastStart = Set.of();
    private FrameWriter session;
    private long frames;

    /** Collects into a store, such as a {@link PackWriter}, for a stream that will be served with these options. */
    public PackCollector(BundleStore pack, Codec codec, EncoderOptions options) {
        this.pack = pack;
        this.codec = codec;
        this.options = options.withBundles(BundleStore.in(sent), digest -> true);
        session = new FrameWriter(OutputStream.nullOutputStream(), codec, this.options);
    }

    /** Takes the capture's next frame. */
    public void add(Frame frame) throws IOException {
        session.write(frame);
        sent.forEach(pack::put);
        if (frames % FRAMES_PER_SESSION == 0) {
            if (frames > 0) {
                join(frame);
            }
            lastStart = new HashSet<>(sent.keySet());
        }
        sent.clear();
        frames++;
    }

    private void join(Frame frame) throws IOException {
        session.close();
        session = new FrameWriter(OutputStream.nullOutputStream(), codec, options);
        sent.clear();
        session.write(frame);
        sent.entrySet().stream()
                .filter(bundle -> lastStart.contains(bundle.getKey()))
                .forEach(bundle -> pack.put(bundle.getKey(), bundle.getValue()));
    }

    @Override
    public void close() throws IOException {
        session.close();
    }
}
