package io.github.w3cs.bench;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.util.List;

/** One way to get a scene's frames across, run one frame at a time. */
interface Contender {
    /** The contenders by name: ours by protocol version, and the peers. */
    List<String> NAMES = List.of("v2", "v2-exact", "v1", "v1-reference", "zstd", "meshopt");

    /** Encodes or decodes a frame, and returns the size of what was sent for it. */
    interface Step {
        long of(int frame) throws IOException;
    }

    /** One pass over the frames, in order, and what frees its encoder or decoder. */
    record Pass(Runnable release, Step work) implements AutoCloseable {
        long step(int frame) throws IOException {
            return work.of(frame);
        }

        @Override
        public void close() {
            release.run();
        }
    }

    /** Starts a pass that encodes. What it sends is kept for {@link #decode}. */
    Pass encode();

    /** Starts a pass that decodes what the last whole encoding pass sent. */
    Pass decode();

    static Contender named(String name, List<Frame> frames, TimedZstandard zstandard) throws IOException {
        EncoderOptions v2 = EncoderOptions.defaults().withProtocol(2);
        EncoderOptions v1 = v2.withProtocol(1);
        return switch (name) {
            case "v2-exact" ->
                new CodecContender(frames, v2.withExact(true), FastCodec.on(zstandard), FastCodec.on(zstandard));
            case "v2" -> new CodecContender(frames, v2, FastCodec.on(zstandard), FastCodec.on(zstandard));
            case "v1" -> new CodecContender(frames, v1, FastCodec.on(zstandard), FastCodec.on(zstandard));
            case "v1-reference" -> new CodecContender(frames, v1, FastCodec.on(zstandard), Codec.named("reference"));
            case "zstd" -> new ZstdContender(frames, zstandard);
            case "meshopt" -> new MeshoptContender(frames, zstandard);
            default -> throw new IllegalArgumentException("there is no contender '" + name + "'; choose from " + NAMES);
        };
    }
}
