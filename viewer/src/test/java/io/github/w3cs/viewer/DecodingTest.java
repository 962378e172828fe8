package io.github.w3cs.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Page;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.fast.FastCodec;
import io.github.w3cs.fixtures.vectors.GoldenVectors;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Compression;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Float16Delta;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.units.TexelFilters;
import io.github.w3cs.viewer.file.FileBytes;
import io.github.w3cs.viewer.file.Recording;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The browser has a compiler, copies and CRCs of its own. A blob's hashes tell whether its bytes came out right. */
@ExtendWith(Chromium.Shared.class)
class DecodingTest {
    /** Returns a function that does for each file what {@link #onTheJvm} does. */
    private static final String PLAYER = """
            async () => {
              const { loadEngine } = await import('/engine.js');
              let log;
              const { viewer } = await loadEngine({ warn: (cause) => log.push(cause), cursor() {}, frameReady() {} });
              return (files) => files.map((file) => {
                log = [];
                const cause = viewer.open(Uint8Array.fromBase64(file));
                if (cause) return [cause];
                for (let index = 0; index < viewer.length(); index++) {
                  while (!viewer.stepTowards(index));
                  if (viewer.position() === index) log.push(viewer.describeFrame()[3] + ' commands');
                }
                return log;
              });
            }""";

    private static final List<String> ONE_EMPTY_FRAME = List.of("0 commands");

    private static final int DXT1_FILTER = 2;

    @AutoClose
    private static StaticSite site;

    private static JSHandle player;

    enum Fault {
        STEP_ON_AN_EXACT_WORD(Rule.BLOB_FLOAT16),
        WORD_IN_BOTH_MASKS(Rule.BLOB_FLOAT16),
        STEP_IS_NOT_FINITE(Rule.BLOB_FLOAT16),
        BASE_IS_NOT_FINITE(Rule.BLOB_FLOAT16),
        TOO_FEW_VALUES(Rule.BLOB_MASK),
        TOO_MANY_VALUES(Rule.BLOB_MASK),
        ANOTHER_VALUE(Rule.BLOB_HASH);

        private final Rule rule;

        Fault(Rule rule) {
            this.rule = rule;
        }
    }

    @BeforeAll
    static void start(Chromium chromium) {
        site = new StaticSite(chromium);
        Page page = site.visitor.newPage();
        page.navigate(site.address("/lib/")); // which starts no viewer
        player = page.evaluateHandle(PLAYER);
    }

    @Test
    void goldenVectorsGiveTheFramesAndFaultsThatTheyDoOnTheJvm() {
        var vectors = GoldenVectors.all();
        List<Object> logs = inTheBrowser(
                vectors.stream().map(vector -> vector.scenario().stream()).toList());
        assertSoftly(softly -> {
            for (int i = 0; i < vectors.size(); i++) {
                softly.assertThat(logs.get(i))
                        .as(vectors.get(i).name())
                        .isEqualTo(onTheJvm(vectors.get(i).scenario().stream()));
            }
        });
    }

    @Test
    void maskedDeltasOfAnySizeAndDensityDecode() {
        // Every short tail, and both sides of some powers of two.
        IntStream sizes = IntStream.concat(
                IntStream.rangeClosed(1, 70),
                IntStream.of(1 << 10, 8 << 10, 32 << 10, 1 << 20)
                        .flatMap(edge -> IntStream.of(edge - 1, edge, edge + 1)));
        List<Blob> streams = sizes.mapToObj(size -> {
                    Dice dice = Dice.of(size, 1);
                    Blob base = Blob.adopt(dice.bytes(size));
                    return stream(base, Blobs.masked(2, Blobs.changed(dice, base), 1, base, size % 4 == 0));
                })
                .toList();
        assertThat(inTheBrowser(streams)).containsOnly(ONE_EMPTY_FRAME);
    }

    @Test
    void stepsAndBytesMixInAnyLayout() {
        List<Blob> streams =
                IntStream.range(0, 200).mapToObj(seed -> mixed(seed, null)).toList();
        assertThat(inTheBrowser(streams)).containsOnly(ONE_EMPTY_FRAME);
    }

    @Test
    void deltasAndDictionariesComeFromTheirOwnMessage() {
        Dice dice = Dice.of(1, 1);
        Script script = newScript();
        int pairs = 40;
        for (int i = 0; i < pairs; i++) {
            Sketch recovery = script.frame().as(FrameRole.RECOVERY).add(baseAndDelta(dice, script));
            int codec = dice.among(0, Compression.DEFLATE, Compression.ZSTANDARD);
            script.deliver(
                    codec == 0
                            ? recovery.seal()
                            : recovery.sealCompressed(Compression.payload(dice, codec, recovery.payload())));
            Sketch dependent = script.frame().against(recovery);
            dependent.records().addAll(recovery.records().subList(1, 3));
            script.shows(dependent);
        }
        assertThat(inTheBrowser(List.of(script.scenario().stream())))
                .containsExactly(Collections.nCopies(2 * pairs, ONE_EMPTY_FRAME.getFirst()));
    }

    @Test
    void deltaIsReadFromSmallAndLargeMessagesInTurn() {
        Dice dice = Dice.of(1, 1);
        Script script = newScript();
        for (int padding : new int[] {1, 5 << 20, 1, 5 << 20}) {
            byte[] plain = new Bytes()
                    .raw(RawRecord.join(List.of(Blobs.raw(script.newId(), Blob.adopt(new byte[padding])))))
                    .raw(RawRecord.join(List.of(baseAndDelta(dice, script))))
                    .toArray();
            byte[] payload = Compression.payload(dice, Compression.ZSTANDARD, plain);
            script.deliver(script.sender().send(MessageKind.RESOURCE, Envelope.COMPRESSED, 0, payload));
        }
        script.shows(script.frame());
        assertThat(inTheBrowser(List.of(script.scenario().stream()))).containsExactly(ONE_EMPTY_FRAME);
    }

    @Test
    void deltaIsReadAfterTheTexelFilter() {
        Script script = Script.ofVersion2(Dice.of(0, Integer.MAX_VALUE));
        byte[] plain = RawRecord.join(List.of(baseAndDelta(Dice.of(1, 1), script)));
        int length = 20 * TexelFilters.granule(DXT1_FILTER, 0);
        int start = plain.length - length; // just values, so that the masks still fit
        byte[] filtered = new Bytes()
                .raw(Arrays.copyOf(plain, start))
                .raw(TexelFilters.apply(DXT1_FILTER, 0, Arrays.copyOfRange(plain, start, plain.length)))
                .toArray();
        byte[] payload = Compression.header(plain.length, TexelFilters.CODEC)
                .u32(1, start, length)
                .u16(DXT1_FILTER, 0)
                .raw(Compression.zstandard(filtered, _ -> {}))
                .toArray();
        script.deliver(script.sender().send(MessageKind.RESOURCE, Envelope.COMPRESSED, 0, payload));
        script.shows(script.frame());
        assertThat(inTheBrowser(List.of(script.scenario().stream()))).containsExactly(ONE_EMPTY_FRAME);
    }

    private static RawRecord[] baseAndDelta(Dice dice, Script script) {
        int baseId = script.newId();
        Blob base = Blob.adopt(dice.bytes(500));
        Blob other = Blob.adopt(dice.bytes(base.size()));
        return new RawRecord[] {Blobs.raw(baseId, base), Blobs.masked(script.newId(), other, baseId, base, false)};
    }

    @ParameterizedTest
    @EnumSource
    void faultOfADeltaIsNamed(Fault fault) {
        List<Blob> streams =
                IntStream.range(0, 40).mapToObj(seed -> mixed(seed, fault)).toList();
        assertRefused(streams, fault.rule);
    }

    @ParameterizedTest
    @ValueSource(ints = {Compression.DEFLATE, Compression.ZSTANDARD})
    void compressedDataMustEndWithItsMessage(int codec) {
        for (int spare = -1; spare <= 1; spare++) {
            List<Blob> streams = new ArrayList<>();
            for (int seed = 0; seed < 60; seed++) {
                Dice dice = Dice.of(seed, 1);
                int size = seed < 54 ? 1 + dice.below(600) : 300_000; // several blocks
                Blob content = Blob.adopt(dice.flip() ? dice.bytes(size) : new byte[size]);
                Script script = newScript();
                Sketch frame = script.frame().add(Blobs.raw(1, content));
                byte[] payload = Compression.payload(dice, codec, frame.payload());
                streams.add(script.deliver(frame.sealCompressed(Bytes.grown(payload, spare))).scenario().stream());
            }
            if (spare == 0) {
                assertThat(inTheBrowser(streams)).containsOnly(ONE_EMPTY_FRAME);
            } else {
                assertRefused(streams, Rule.COMPRESSION_DATA);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"c181", "e08181", "f0808181", "eda080", "eda0bdedb880", "f4908080", "ff", "e282"})
    void textThatIsNotUtf8IsRefused(String hex) {
        byte[] json = new Bytes()
                .raw("{\"a\":\"".getBytes(UTF_8))
                .raw(HexFormat.of().parseHex(hex))
                .u8('"')
                .u8('}')
                .toArray();
        Script script = newScript();
        script.deliver(script.sender().send(MessageKind.HELLO, 0, 0, json)).shows(script.frame());
        assertThat(inTheBrowser(List.of(script.scenario().stream())).toString()).contains("text is not UTF-8");
    }

    private static void assertRefused(List<Blob> streams, Rule rule) {
        assertThat(inTheBrowser(streams))
                .allSatisfy(log -> assertThat(log.toString()).contains("(rule " + rule.number() + ","));
    }

    /** Returns a stream with a delta that changes most words, and has a fault unless that is null. */
    private static Blob mixed(int seed, Fault fault) {
        Dice dice = Dice.of(seed, 1);
        Random noise = dice.noise();
        VertexLayout layout = fault == null ? Meshes.layout(dice) : Meshes.LIT;
        int vertices = 1 + noise.nextInt(150);
        Blob base = Meshes.floats(dice, layout, vertices);
        int position = noise.nextInt(vertices) * layout.stride() / Float.BYTES;
        int normal = position + 3 + noise.nextInt(3);
        if (fault == Fault.BASE_IS_NOT_FINITE) {
            int bits = dice.among(0x7F800000, 0xFF800000, 0x7FC00000);
            base = Blob.adopt(Bytes.with(base.backingArray(), Float.BYTES * normal, Float.BYTES, bits));
        }
        Float16Delta delta = new Float16Delta(layout, base);
        for (int word = 0; word < delta.words(); word++) {
            if (fault != null && (word == position || word == normal)) {
                continue;
            }
            if (delta.isApproximable(word) && noise.nextBoolean()) {
                delta.step(word, noise.nextInt(Float16Delta.NOT_FINITE) | noise.nextInt(2) << 15);
            } else {
                for (int at = 0; at < Float.BYTES; at++) {
                    if (noise.nextBoolean()) {
                        delta.flip(Float.BYTES * word + at, noise.nextInt(256));
                    }
                }
            }
        }
        return stream(base, fault == null ? delta.record(2, 1) : spoil(delta, fault, dice, position, normal));
    }

    private static RawRecord spoil(Float16Delta delta, Fault fault, Dice dice, int position, int normal) {
        switch (fault) {
            case STEP_ON_AN_EXACT_WORD -> delta.step(position, 1);
            case WORD_IN_BOTH_MASKS -> delta.step(normal, 1).flip(Float.BYTES * normal + dice.below(Float.BYTES), 0);
            case STEP_IS_NOT_FINITE -> delta.step(normal, Float16Delta.NOT_FINITE | dice.among(0, 0x8000, 1, 0x83FF));
            case BASE_IS_NOT_FINITE -> delta.step(normal, 1);
            default -> delta.flip(Float.BYTES * position, 1);
        }
        RawRecord record = delta.record(2, 1);
        byte[] payload = record.payload();
        int last = payload.length - 1;
        return switch (fault) {
            case TOO_FEW_VALUES -> record.resized(last);
            case TOO_MANY_VALUES -> record.resized(payload.length + 1);
            case ANOTHER_VALUE -> record.withPayload(Bytes.with(payload, last, 1, ~payload[last]));
            default -> record;
        };
    }

    private static Blob stream(Blob base, RawRecord delta) {
        Script script = newScript();
        return script.shows(script.frame().add(Blobs.raw(1, base), delta)).scenario().stream();
    }

    /** Returns a script that makes the simplest choice everywhere. */
    private static Script newScript() {
        return Script.plain(Dice.of(0, Integer.MAX_VALUE));
    }

    private static List<Object> inTheBrowser(List<Blob> streams) {
        List<String> texts = streams.stream()
                .map(stream -> Base64.getEncoder().encodeToString(stream.backingArray()))
                .toList();
        return new ArrayList<>((List<?>) player.evaluate("(play, files) => play(files)", texts));
    }

    /** Returns each fault and frame of a stream. */
    private static List<String> onTheJvm(Blob stream) {
        List<String> log = new ArrayList<>();
        try {
            Recording recording = new Recording(
                    new FastCodec(), DecoderOptions.defaults(), FileBytes.of(stream.backingArray()), 0, log::add);
            for (int index = 0; index < recording.length(); index++) {
                while (!recording.stepTowards(index)) {}
                if (recording.position() == index) {
                    log.add(recording.frame().commands().size() + " commands");
                }
            }
            recording.close();
        } catch (IOException e) {
            log.add(e.getMessage());
        }
        return log;
    }
}
