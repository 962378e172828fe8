package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** W3CS, with acknowledgements as late as a file has them. */
final class CodecContender implements Contender {
    private final List<Frame> frames;
    private final EncoderOptions options;
    private final Codec writer;
    private final Codec reader;
    private final List<List<Message>> sent = new ArrayList<>();
    private Consumer<Frame> consumer = frame -> {};

    CodecContender(List<Frame> frames, EncoderOptions options, Codec writer, Codec reader) {
        this.frames = frames;
        this.options = options;
        this.writer = writer;
        this.reader = reader;
    }

    /** Returns the frames of the last encoding pass, as a receiver gets them. */
    List<Frame> decoded() throws IOException {
        List<Frame> decoded = new ArrayList<>();
        consumer = decoded::add;
        try (Pass pass = decode()) {
            for (int i = 0; i < frames.size(); i++) {
                pass.step(i);
            }
        }
        consumer = frame -> {};
        return decoded;
    }

    /** Returns the size of the blobs and texels that a decoder had to make for the frames after the warm-up. */
    long newContentBytes() throws IOException {
        List<Frame> decoded = decoded();
        Set<Blob> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        for (int i = 0; i < decoded.size(); i++) {
            for (Draw draw : decoded.get(i).draws()) {
                for (Blob blob : blobsOf(draw)) {
                    bytes += seen.add(blob) && i >= Scenes.WARM_UP_FRAMES ? blob.size() : 0;
                }
            }
        }
        return bytes;
    }

    private static List<Blob> blobsOf(Draw draw) {
        List<Blob> blobs = new ArrayList<>(List.of(draw.vertices()));
        Indices indices = draw.indices();
        blobs.add(indices == null ? Blob.EMPTY : indices.blob());
        for (int stage = 0; stage < draw.state().boundStages(); stage++) {
            Texture texture = draw.state().texture(stage);
            blobs.addAll(texture == null ? List.of() : texture.levels());
        }
        return blobs;
    }

    @Override
    public Pass encode() {
        Encoder encoder = writer.newEncoder(options);
        sent.clear();
        return new Pass(encoder::close, frame -> {
            if (frame >= options.ackDelay()) {
                encoder.acknowledge(frames.get(frame - options.ackDelay()).number());
            }
            sent.add(encoder.encode(frames.get(frame)));
            return sent.getLast().stream().mapToLong(Message::bytes).sum();
        });
    }

    @Override
    public Pass decode() {
        Decoder decoder = reader.newDecoder(DecoderOptions.defaults());
        return new Pass(decoder::close, frame -> {
            List<Event> events = List.of();
            long bytes = 0;
            for (Message message : sent.get(frame)) {
                for (byte[] envelope : message.envelopes()) {
                    events = decoder.accept(envelope);
                    bytes += envelope.length;
                }
            }
            if (events.isEmpty() || !(events.getLast() instanceof Event.Decoded decoded)) {
                throw new IOException("frame " + frames.get(frame).number() + " did not decode: " + events);
            }
            consumer.accept(decoded.frame());
            return bytes;
        });
    }
}
