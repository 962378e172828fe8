package io.github.w3cs.fuzz;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The fuzz targets. Each runs both decoders, which must throw nothing and give the same frames and verdicts. */
@SuppressWarnings("ImmutableEnumChecker") // the functions have no state
enum Target {
    /** The input is a file. */
    FRAMING(Framing::run, Framing::seed),
    /** The input is one envelope, for a decoder and as a receiver's message. */
    ENVELOPE(RawMessages::envelope, RawMessages::envelopeSeed),
    /** The input orders, repeats, loses and damages fragments. */
    REASSEMBLY(Reassembly::run, UnaryOperator.identity()),
    /** The input is the payloads of a reliable message and a frame. */
    RECORDS(RawMessages::records, RawMessages::recordsSeed),
    /** The input chooses chains of deltas. */
    BLOBS(Sessions::blobs, UnaryOperator.identity()),
    /** The input is a compressed frame. */
    DECOMPRESSION(RawMessages::compressed, RawMessages::compressedSeed),
    /** The input chooses a whole session, whose sizes, CRCs, hashes and digests hold unless it says otherwise. */
    SESSION(Sessions::run, UnaryOperator.identity()),
    /** The input chooses a valid frame, for the software renderer in place of the decoders. */
    RENDERING(Rendering::run, UnaryOperator.identity()),
    /** The input is an apitrace file, or what one holds before compression, for the importer. */
    TRACE(Tracing::run, Tracing::seed),
    /** The input is shader bytecode, for the parser, the assembler and the software renderer. */
    SHADER(Shaders::run, Shaders::seed),
    /** The input chooses frames, an encoder, its options, and what is lost. */
    ROUND_TRIP(input -> RoundTrip.run(input, 1), UnaryOperator.identity()),
    /** The input chooses each value of version 2 units, whose coded streams and checks then hold. */
    UNITS(Units::run, UnaryOperator.identity()),
    /** The input chooses filtered texels and texture deltas of version 2. */
    TEXELS(Texels::run, UnaryOperator.identity()),
    /** The input paints and scrolls a texture, and damages the records that derive its versions. */
    DERIVATIONS(Derivations::run, UnaryOperator.identity()),
    /** The input chooses frames, a version 2 encoder, its options, and what is lost. */
    ROUND_TRIP_2(input -> RoundTrip.run(input, 2), UnaryOperator.identity());

    private static final int SEEDS = 48;
    private static final int SEED_BYTES = 600;

    private interface Body {
        int run(Choices input) throws IOException;
    }

    private final Body body;
    private final UnaryOperator<byte[]> seedFromNoise;

    Target(Body body, UnaryOperator<byte[]> seedFromNoise) {
        this.body = body;
        this.seedFromNoise = seedFromNoise;
    }

    static Target named(String key) {
        List<String> keys = Stream.of(values()).map(Target::key).toList();
        return Stream.of(values())
                .filter(target -> target.key().equals(key))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("there is no target '" + key + "'; choose from " + keys));
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** {@return how many frames or control messages came out, which tells how deep the input reached} */
    int run(byte[] input) throws IOException {
        return body.run(new Choices(input));
    }

    /** {@return inputs to start from, the same each time} */
    List<byte[]> seeds() {
        Random random = new Random(1);
        List<byte[]> seeds = new ArrayList<>();
        while (seeds.size() < SEEDS) {
            byte[] noise = new byte[SEED_BYTES];
            random.nextBytes(noise);
            seeds.add(seedFromNoise.apply(noise));
        }
        return seeds;
    }
}
