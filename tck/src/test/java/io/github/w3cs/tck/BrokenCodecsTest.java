package io.github.w3cs.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Load;
import io.github.w3cs.tck.rules.AllRules;
import io.github.w3cs.tck.run.Kit;
import io.github.w3cs.tck.run.Result;
import io.github.w3cs.tck.run.RunOptions;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Digest;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The kit can fail: each planted fault is caught by a property of the rule that it breaks. */
class BrokenCodecsTest {
    @TempDir
    static Path failures;

    private final List<DynamicTest> tests = new ArrayList<>();

    @Test
    void wrapperAloneBreaksNothing() {
        assertThat(Runs.failures(Kit.run(new Tampered(), Runs.quick(failures, "reference"), result -> {})))
                .isEmpty();
    }

    @TestFactory
    List<DynamicTest> envelopes() {
        broken("takes any magic", Rule.ENVELOPE_MAGIC, c -> c.envelopes(e -> Bytes.with(e, 0, 4, Envelope.MAGIC)));
        broken(
                "reads every version as 1",
                Rule.ENVELOPE_VERSION,
                c -> c.envelopes(e -> Bytes.with(e, Parcel.VERSION_AT, 1, 1)));
        broken(
                "skips unknown kinds",
                Rule.ENVELOPE_KIND,
                c -> c.envelopes(e -> MessageKind.find(e[Parcel.KIND_AT]) == null ? null : e));
        broken(
                "reads one byte of flags",
                Rule.ENVELOPE_FLAGS,
                c -> c.envelopes(e -> Bytes.with(e, Parcel.FLAGS_AT + 1, 1, 0)));
        broken(
                "ignores trailing bytes",
                Rule.ENVELOPE_LENGTH,
                c -> c.envelopes(e -> e.length < Envelope.HEADER_BYTES
                        ? e
                        : Arrays.copyOf(
                                e,
                                Math.min(
                                        e.length,
                                        Envelope.HEADER_BYTES + Bytes.view(e).getInt(Parcel.SIZE_AT)))));
        broken("checks no CRC", Rule.ENVELOPE_CRC, c -> c.envelopes(e -> Parcel.withPayload(e, Parcel.payloadOf(e))));
        broken(
                "ignores the frame number of other kinds",
                Rule.ENVELOPE_FRAME_NUMBER,
                c -> c.envelopes(e -> isFrame(e) ? e : Bytes.with(e, Parcel.FRAME_AT, 4, 0)));
        broken("mixes sessions", Rule.SESSION, c -> c.envelopes(e -> Bytes.with(e, Parcel.SESSION_AT, 4, 1)));
        return tests;
    }

    @TestFactory
    List<DynamicTest> messages() {
        broken(
                "forgives a cut stream",
                Rule.TRUNCATED,
                c -> c.eachEvent(e -> e instanceof Event.Refused r && r.fault().rule() == Rule.TRUNCATED ? null : e));
        broken(
                "loses empty fragments",
                Rule.REASSEMBLY,
                c -> c.envelopes(e -> e.length == Envelope.HEADER_BYTES ? null : e));
        broken(
                "takes any repeat for an equal one",
                Rule.FRAGMENT_CONFLICT,
                c -> c.envelopes = () -> {
                    Set<List<Object>> seen = new HashSet<>();
                    return e -> seen.add(List.of(isFrame(e), sequence(e))) ? e : null;
                });
        broken(
                "compares sequences without wrapping",
                Rule.SEQUENCE,
                c -> c.envelopes = () -> {
                    long[] newest = {0};
                    return e -> isFrame(e) && sequence(e) < (newest[0] = Math.max(newest[0], sequence(e))) ? null : e;
                });
        broken(
                "releases one frame an envelope",
                Rule.RESOURCE_BARRIER,
                c -> c.events = () -> {
                    Deque<Event> held = new ArrayDeque<>();
                    return happened -> {
                        happened.stream()
                                .filter(event -> !(event instanceof Event.Received))
                                .forEach(held::add);
                        return Stream.ofNullable(held.poll()).toList();
                    };
                });
        broken(
                "hides stale frames",
                Rule.FRAME_ORDER,
                c -> c.eachEvent(e -> e instanceof Event.Dropped d && d.reason() == DropReason.STALE ? null : e));
        broken(
                "numbers frames by sequence",
                Rule.FRAME_NUMBER,
                c -> c.envelopes(e ->
                        isFrame(e) ? Bytes.with(e, Parcel.FRAME_AT, 4, (int) sequence(e) - e[Parcel.INDEX_AT]) : e));
        broken(
                "calls no refusal fatal",
                Rule.ATOMICITY,
                c -> c.eachEvent(e -> e instanceof Event.Refused r ? new Event.Refused(r.fault(), false) : e));
        broken(
                "ignores header padding",
                Rule.COMPRESSION_HEADER,
                c -> c.payloads(BrokenCodecsTest::isCompressed, p -> p.length < 8 ? p : Bytes.with(p, 5, 3, 0)));
        broken(
                "has no DEFLATE",
                Rule.COMPRESSION_DATA,
                c -> c.payloads(
                        BrokenCodecsTest::isCompressed, p -> p.length > 4 && p[4] == 1 ? Bytes.with(p, 4, 1, 2) : p));
        broken(
                "throws on empty data",
                Rule.COMPRESSION_DATA,
                c -> c.payloads(e -> isCompressed(e) && e[Parcel.COUNT_AT] == 1, p -> Bytes.with(p, 8, 1, p[8])));
        broken(
                "retains no anchor",
                Rule.DICTIONARY,
                c -> c.envelopes(
                        e -> Bytes.with(e, Parcel.FLAGS_AT, 1, e[Parcel.FLAGS_AT] & ~Envelope.GEOMETRY_ANCHOR)));
        broken(
                "retains dependents",
                Rule.RECOVERY_GRAPH,
                c -> c.envelopes(
                        e -> Bytes.with(e, Parcel.FLAGS_AT, 1, e[Parcel.FLAGS_AT] | Envelope.GEOMETRY_ANCHOR)));
        broken(
                "trusts a bundle's digest",
                Rule.BUNDLE_DIGEST,
                c -> c.payloads(
                        e -> e[Parcel.KIND_AT] == MessageKind.RESOURCE_BUNDLE.id()
                                && !isCompressed(e)
                                && e[Parcel.COUNT_AT] == 1,
                        p -> {
                            Blob records = Blob.copyOf(p, Digest.BYTES, p.length - Digest.BYTES);
                            return Bytes.join(Digest.of(records).bytes().backingArray(), records.backingArray());
                        }));
        broken(
                "never looks in its store",
                Rule.BUNDLE_REFERENCE,
                c -> c.decoderOptions = o -> o.withBundles(BundleStore.NONE));
        broken(
                "is always 640x480",
                Rule.HELLO,
                c -> c.frames(f -> new Frame(f.number(), 640, 480, f.commands(), f.cursor())));
        broken(
                "reports no REPAIR",
                Rule.CONTROL,
                c -> c.eachEvent(
                        e -> e instanceof Event.Received r && r.control() instanceof Control.Repair ? null : e));
        return tests;
    }

    @TestFactory
    List<DynamicTest> records() {
        broken(
                "ignores the reserved field",
                Rule.RECORD_HEADER,
                c -> c.records = (index, r) -> r.withHeader(Opcode.OPTIONAL, 0));
        broken(
                "takes a long light",
                Rule.RECORD_SIZE,
                c -> c.records(Opcode.SET_LIGHT, r -> r.resized(Math.min(r.size(), 108))));
        broken(
                "skips every unknown opcode",
                Rule.UNKNOWN_OPCODE,
                c -> c.records = (index, r) -> r.withHeader(Opcode.OPTIONAL, 0));
        broken(
                "skips snapshot marks anywhere",
                Rule.RECORD_PLACE,
                c -> c.records = (index, r) -> r.opcode() == 13 || r.opcode() == 14 || r.opcode() == 10 ? null : r);
        broken("verifies no hash", Rule.BLOB_HASH, c -> c.decoderOptions = o -> o.withRecomputedIdentities(true));
        broken(
                "reads a mask from its top bit",
                Rule.BLOB_MASK,
                c -> c.records(
                        Opcode.DEFINE_BLOB_XOR_MASK,
                        r -> r.size() <= 28
                                ? r
                                : r.withPayload(
                                        Bytes.with(r.payload(), 28, 1, Integer.reverse(r.payload()[28]) >>> 24))));
        broken(
                "knows no point size",
                Rule.BLOB_FLOAT16,
                c -> c.records(Opcode.DEFINE_BLOB_FLOAT16_DELTA, r -> r.with("fvf", r.get("fvf") & ~Fvf.PSIZE)));
        broken("never resets its blobs", Rule.BLOB_LIFETIME, c -> c.records(Opcode.RESET_BLOB_CACHE, r -> null));
        broken(
                "takes any kind of buffer",
                Rule.BUFFER_CREATE,
                c -> c.records(Opcode.CREATE_BUFFER, r -> r.with("kind", 1)));
        broken(
                "writes buffers from 0",
                Rule.BUFFER_UPDATE,
                c -> c.records(Opcode.UPDATE_BUFFER, r -> r.with("offset", 0)));
        broken(
                "makes one level",
                Rule.TEXTURE_CREATE,
                c -> c.records(Opcode.CREATE_TEXTURE, r -> r.with("mipLevels", 1)));
        broken(
                "writes texels from the left edge",
                Rule.TEXTURE_UPDATE,
                c -> c.records(Opcode.UPDATE_TEXTURE, r -> r.with("x", 0)));
        broken(
                "keeps no old versions",
                Rule.RESOURCE_LIFETIME,
                c -> c.decoderOptions = o -> o.withLimits(o.limits().with(Limit.WINDOW_BYTES, 1)));
        broken(
                "hides the cursor",
                Rule.CURSOR,
                c -> c.frames(f -> new Frame(
                        f.number(),
                        f.width(),
                        f.height(),
                        f.commands(),
                        f.cursor().withVisible(false))));
        broken(
                "resets state once a frame",
                Rule.FRAME_STATE,
                c -> c.records = (index, r) -> index > 0 && r.opcode() == Opcode.FRAME_STATE.id() ? null : r);
        broken(
                "quiets NaNs",
                Rule.STATE_SLOT,
                c -> c.records(
                        Opcode.SET_MATERIAL,
                        r -> r.get("power") == 0x7F800001 || r.get("power") == 0xFFA12345
                                ? r.plus("power", 0x400000)
                                : r.get("diffuse") == 0x7F800001 ? r.plus("diffuse", 0x400000) : r));
        broken(
                "flushes a binary16 denormal",
                Rule.COMPACT_TRANSFORM,
                c -> c.records(
                        Opcode.SET_WORLD_TRANSFORM_COMPACT,
                        r -> (r.get("binary16") & 0x7C00) == 0 ? r.with("binary16", r.get("binary16") & ~0x3FF) : r));
        broken("never destroys", Rule.TEXTURE_BINDING, c -> c.records(Opcode.DESTROY_RESOURCE, r -> null));
        broken(
                "takes every stream for stream 0",
                Rule.DRAW_SETUP,
                c -> c.records(Opcode.SET_STREAM_SOURCE, r -> r.with("stream", 0)));
        broken(
                "multiplies counts in 32 bits",
                Rule.DRAW_SLICE,
                c -> c.records(
                        Opcode.DRAW_PRIMITIVE, r -> r.with("primitiveCount", r.get("primitiveCount") & 0x3FFFFFFF)));
        broken(
                "reads 16 bits of minVertex",
                Rule.DRAW_INDEX_RANGE,
                c -> c.records(Opcode.DRAW_INDEXED_PRIMITIVE, r -> r.with("minVertex", r.get("minVertex") & 0xFFFF)));
        broken(
                "masks the flags of a clear",
                Rule.CLEAR,
                c -> c.records(Opcode.CLEAR, r -> r.with("flags", r.get("flags") & 7)));
        broken(
                "clears everything",
                Rule.CLEAR_RECTANGLES,
                c -> c.records(
                        Opcode.CLEAR_RECTANGLES,
                        r -> RawRecord.of(Opcode.CLEAR)
                                .withPayload(r.resized(20).payload())));
        return tests;
    }

    @TestFactory
    List<DynamicTest> surfaces() {
        broken(
                "never unsets a target",
                Rule.SURFACE_LIFETIME,
                c -> c.records(Opcode.SET_TARGET, r -> r.get("format") == 0 ? null : r));
        broken(
                "leaves kept content to the receiver",
                Rule.SURFACE_LIFETIME,
                c -> c.source = frame -> frame.withCommands(frame.commands().stream()
                        .filter(command -> !(command instanceof Load))
                        .toList()));
        broken("has one filter", Rule.SURFACE_COPY, c -> c.records(Opcode.COPY_SURFACE, r -> r.with("filter", 1)));
        broken("loads one sample", Rule.SURFACE_LOAD, c -> c.records(Opcode.LOAD_SURFACE, r -> r.with("samples", 1)));
        broken("skips queries", Rule.QUERY, c -> c.records(Opcode.QUERY, r -> null));
        broken(
                "ends whichever query is open",
                Rule.FRAME_CONSISTENCY,
                c -> c.records(Opcode.QUERY, r -> r.with("id", 1)));
        broken(
                "refuses an ERROR of version 1 in any session",
                Rule.ENVELOPE_VERSION,
                c -> c.eachEvent(e -> e instanceof Event.Received r && r.control() instanceof Control.Failure
                        ? new Event.Refused(new W3csException(Rule.ENVELOPE_VERSION, "version 1"), false)
                        : e));
        return tests;
    }

    @TestFactory
    List<DynamicTest> limits() {
        for (Limit limit : Limit.values()) {
            if (limit.rule().number().startsWith("11.")) {
                broken(
                        "allows one more " + limit.key(),
                        limit.rule(),
                        c -> c.decoderOptions = o -> o.withLimits(oneMore(o, limit)));
            }
        }
        return tests;
    }

    @TestFactory
    List<DynamicTest> version2() {
        broken("skips definition units", Rule.UNIT_PLACE, c -> c.records(Opcode.DEFINE_UNIT, r -> null));
        broken(
                "refuses a frame whose base is lost",
                Rule.UNIT_MISSING,
                c -> c.eachEvent(e -> e instanceof Event.Dropped
                        ? new Event.Refused(new W3csException(Rule.UNIT_MISSING, "no base"), false)
                        : e));
        broken(
                "allows one more byte of history",
                Rule.HISTORY_BUDGET,
                c -> c.decoderOptions = o -> o.withLimits(oneMore(o, Limit.HISTORY_BYTES)));
        broken(
                "allows one more byte in a unit",
                Rule.LIMIT_UNIT,
                c -> c.decoderOptions = o -> o.withLimits(oneMore(o, Limit.BLOB_BYTES)));
        broken(
                "mends the pitch of a delta",
                Rule.TEXTURE_DELTA,
                c -> c.records(
                        Opcode.UPDATE_TEXTURE_DELTA,
                        r -> r.get("height") == 1 ? r.with("pitch", r.get("byteSize")) : r));
        broken(
                "does not shift a derived texture's tiles",
                Rule.DERIVED_TEXTURE,
                c -> c.records(
                        Opcode.DERIVE_TEXTURE,
                        r -> r.size() > 20 ? r.withPayload(Bytes.with(r.payload(), 13, 4, 0)) : r));
        broken(
                "predicts from frames that are not acknowledged",
                Rule.ENCODER_HISTORY,
                c -> c.acknowledgesItself = true);
        return tests;
    }

    @TestFactory
    List<DynamicTest> encoders() {
        broken("is never exact", Rule.ENCODER_FIDELITY, c -> c.encoderOptions = o -> o.withExact(false));
        broken("rounds positions", Rule.ENCODER_FIDELITY, c -> c.source = BrokenCodecsTest::withoutALowBit);
        broken("assumes that frames arrive", Rule.ENCODER_LOSS, c -> c.acknowledgesItself = true);
        broken("sends no recovery on request", Rule.ENCODER_LOSS, c -> c.ignoresRecoveryRequests = true);
        broken(
                "forgets the envelope's header",
                Rule.ENCODER_LIMITS,
                c -> c.encoderOptions = o -> o.withMaxEnvelopeBytes(o.fragmentBytes() + 2 * Envelope.HEADER_BYTES));
        broken(
                "has no blob budget",
                Rule.ENCODER_LIMITS,
                c -> c.encoderOptions = o -> o.withLimits(o.limits().with(Limit.BLOB_BYTES, Limits.MAX_VALUE)));
        broken(
                "uses every capability",
                Rule.CAPABILITY,
                c -> c.encoderOptions = o -> o.withCapabilities(Set.of(Capability.values())));
        return tests;
    }

    private void broken(String fault, Rule rule, Consumer<Tampered> plant) {
        tests.add(dynamicTest(rule.number() + " " + fault, () -> {
            Tampered codec = new Tampered();
            plant.accept(codec);
            Optional<Result> caught = AllRules.checks().stream()
                    .filter(check -> check.rule() == rule)
                    .flatMap(check -> Runs.failures(
                            Kit.run(codec, Runs.options(failures, RunOptions.USUAL_TRIES, check.name()), result -> {}))
                            .stream())
                    .findFirst();
            assertThat(caught).as("a failure of the codec that %s", fault).isPresent();
            assertThat(caught.get().message()).contains("Rule " + rule.number() + " " + rule);
        }));
    }

    private static Limits oneMore(DecoderOptions options, Limit limit) {
        return options.limits().with(limit, options.limits().get(limit) + 1);
    }

    private static Frame withoutALowBit(Frame frame) {
        List<Command> commands = frame.commands().stream()
                .map(command -> command instanceof Draw draw && draw.vertexCount() > 0
                        ? draw.withVertices(Blob.adopt(Bytes.with(
                                draw.vertices().backingArray(),
                                0,
                                1,
                                draw.vertices().intAt(0) & ~1)))
                        : command)
                .toList();
        return frame.withCommands(commands);
    }

    private static boolean isFrame(byte[] envelope) {
        return envelope[Parcel.KIND_AT] == MessageKind.FRAME.id();
    }

    private static boolean isCompressed(byte[] envelope) {
        return (envelope[Parcel.FLAGS_AT] & Envelope.COMPRESSED) != 0;
    }

    private static long sequence(byte[] envelope) {
        return Integer.toUnsignedLong(Bytes.view(envelope).getInt(Parcel.SEQUENCE_AT));
    }
}
