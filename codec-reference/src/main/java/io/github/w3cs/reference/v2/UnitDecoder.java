package io.github.w3cs.reference.v2;

import static io.github.w3cs.reference.transport.Checks.parse;
import static io.github.w3cs.reference.transport.Checks.require;
import static io.github.w3cs.reference.transport.Checks.stream;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.reference.transport.Bytes;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.v1.FrameMaker;
import io.github.w3cs.reference.v1.Resources;
import io.github.w3cs.spec.parser.W3csUnit;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Decodes the frames of a version 2 session, each after the definition units that it sees: section 13. */
public final class UnitDecoder {
    private final Limits limits;
    private final Values.Source source;
    private final Inspector inspector;
    private final Context contexts = new Context();
    private @Nullable UnitHistory history;
    private NavigableMap<Long, Texture> keptTextures = new TreeMap<>();

    /** Starts without a history. */
    public UnitDecoder(Limits limits, Inspector inspector) {
        this(limits, WatchedValues.source(inspector), inspector);
    }

    /** Takes the values of units from elsewhere than their coded streams. */
    public UnitDecoder(Limits limits, Values.Source source) {
        this(limits, source, Inspector.NONE);
    }

    private UnitDecoder(Limits limits, Values.Source source, Inspector inspector) {
        this.inspector = inspector;
        this.limits = limits;
        this.source = source;
    }

    /** {@return whether the payload of a frame, after its required sequence, is a unit and not records} */
    public static boolean isUnit(byte[] body) {
        return !startsWith(body, Opcode.FRAME_STATE);
    }

    /** {@return whether a payload starts with the header of a record that has no flag and no tail} */
    static boolean startsWith(byte[] body, Opcode opcode) {
        byte[] header = new Bytes().words(opcode.id(), opcode.fixedBytes()).toArray();
        return body.length >= header.length && Arrays.equals(body, 0, header.length, header, 0, header.length);
    }

    /** {@return what the unit of a frame that has passed the barrier says; see rule 13.1} */
    public Frame decode(Envelope frame, byte[] body, Resources.View resources, FrameMaker maker)
            throws W3csException, Drop {
        FrameTextures textures = new FrameTextures(resources, keptTextures);
        byte[] bytes =
                textures.read(body, DecoderOptions.defaults().withLimits(limits).withInspector(inspector));
        W3csUnit header = header(bytes);
        boolean isRecovery = frame.role() == FrameRole.RECOVERY;
        UnitHistory current = isRecovery ? new UnitHistory(header.epoch().value()) : history;
        history = current;
        if (current == null || current.epoch != header.epoch().value()) {
            throw new Drop(DropReason.MISSING_UNIT);
        }

        for (byte[] waiting = resources.takeDefinitionUnit();
                waiting != null;
                waiting = resources.takeDefinitionUnit()) {
            W3csUnit definitions = header(waiting);
            if (definitions.epoch().value() == current.epoch) {
                inspector.unit(describe(definitions, true, waiting.length));
                OpenUnit open = open(definitions, Unit.Kind.DEFINITIONS, 0, current);
                new UnitReader(open).definitions(resources);
                verify(open, definitions);
                add(open, definitions);
            }
        }

        inspector.unit(describe(header, false, bytes.length));
        OpenUnit open =
                open(header, isRecovery ? Unit.Kind.RECOVERY : Unit.Kind.DISPOSABLE, frame.frameNumber(), current);
        new UnitReader(open).commands(header.kinds().value(), limits, inspector::command);
        verify(open, header);
        List<Command> commands = new CommandMaker(resources, textures, open.budget()).make(open.unit());
        limits.check(
                Limit.DRAWS, commands.stream().filter(Draw.class::isInstance).count());
        Frame decoded = maker.make(commands, resources.cursor());
        add(open, header);
        keptTextures = textures.keptAfterwards();
        return decoded;
    }

    /** Rule 13.2. */
    private static W3csUnit header(byte[] bytes) throws W3csException {
        W3csUnit header = parse(
                () -> new W3csUnit(stream(bytes)),
                Rule.UNIT_HEADER,
                "a unit's header is cut, or counts back past serial 0");
        require(header.kinds().value() <= Parts.KINDS.size(), Rule.UNIT_HEADER, "a unit has unknown kinds of state");
        return header;
    }

    private static Inspector.UnitInfo describe(W3csUnit header, boolean definitions, int bytes) {
        int serial = header.serial().value();
        return new Inspector.UnitInfo(
                definitions,
                bytes,
                header.epoch().value(),
                serial,
                serial - header.baseDistance().value(),
                serial + 1 - header.keepDisposable().value(),
                serial + 1 - header.keepReliable().value(),
                header.kinds().value(),
                (int) header.check());
    }

    private OpenUnit open(W3csUnit header, Unit.Kind kind, int frameNumber, UnitHistory current)
            throws W3csException, Drop {
        int serial = header.serial().value();
        require(serial > current.lastSerial(), Rule.UNIT_HEADER, "a unit's serial does not rise");
        int distance = header.baseDistance().value();
        Unit base = distance == 0 ? null : current.get(serial - distance);
        require(base == null || base.kind != Unit.Kind.DEFINITIONS, Rule.UNIT_HEADER, "a unit's base is not a frame");

        Unit unit = new Unit(kind, serial, frameNumber, base == null ? new Model() : base.model.copy());
        Values stream = source.open(header.codedStream(), contexts, unit.model);
        return new OpenUnit(unit, base, current, stream, new Budget(limits), new CRC32());
    }

    private static void verify(OpenUnit open, W3csUnit header) throws W3csException {
        open.stream().finish((int) header.check(), (int) open.check().getValue());
    }

    /** Rule 13.5. */
    private void add(OpenUnit open, W3csUnit header) throws W3csException {
        open.history()
                .add(
                        open.unit(),
                        header.keepDisposable().value(),
                        header.keepReliable().value());
        if (open.history().bytes() > limits.get(Limit.HISTORY_BYTES)) {
            history = null;
        }
        limits.check(Limit.HISTORY_BYTES, open.history().bytes());
    }
}
