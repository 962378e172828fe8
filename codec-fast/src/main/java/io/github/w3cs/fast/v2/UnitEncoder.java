package io.github.w3cs.fast.v2;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.v2.FrameScript.Definition;
import io.github.w3cs.fast.v2.format.AnsWriter;
import io.github.w3cs.fast.v2.format.Malformed;
import io.github.w3cs.fast.v2.format.OpenUnit;
import io.github.w3cs.fast.v2.format.Unit;
import io.github.w3cs.fast.v2.format.UnitHeader;
import io.github.w3cs.fast.v2.format.UnitSyntax;
import io.github.w3cs.fast.v2.search.VertexPlanner;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Rule;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the commands of a session's frames into units. */
final class UnitEncoder {
    private static final int ANCHOR_INTERVAL = 4;

    /** An epoch ends well before its serials would, however many units a frame takes. */
    private static final int LAST_SERIAL = UnitHeader.MAX_NUMBER / 2;

    private final EncoderOptions options;
    private final FrameRoom frameRoom;
    private final int definitionRoom;
    private final Assets assets;
    private final UnitSyntax syntax = new UnitSyntax();
    private final Steadiness steadiness = new Steadiness();
    private VertexPlanner planner = new VertexPlanner();
    private Catalog catalog;
    private Ledger ledger;
    private @Nullable AnsWriter lastWriter;
    private boolean recoveryDue = true;
    private boolean hasCopiedIndices;
    private int epoch = -1;
    private int serial;
    private int sinceRecovery;
    /** The definition units that still wait at the receiver if it has lost every frame since the recovery. */
    private long waitingBytes;

    /** Makes an encoder whose frame units and definition units have at most so many bytes. */
    UnitEncoder(EncoderOptions options, int frameRoom, int definitionRoom, Assets assets) {
        this.options = options;
        this.frameRoom = new FrameRoom(frameRoom);
        this.assets = assets;
        this.definitionRoom = definitionRoom;
        catalog = new Catalog(steadiness);
        ledger = new Ledger(0, catalog::drop);
    }

    void acknowledge(int frameNumber) {
        ledger.acknowledge(frameNumber);
    }

    /** Whether any unit so far has needed the capability for that. */
    boolean hasCopiedIndices() {
        return hasCopiedIndices;
    }

    void requestRecovery() {
        recoveryDue = true;
    }

    /**
     * Appends a frame's unit to {@code out}, after handing over the definition units that it needs.
     *
     * @throws Malformed if the frame passes a limit; the next one must then be a recovery
     */
    FrameRole encode(Frame frame, List<Allowance> allowances, Catalog.Ids ids, Consumer<byte[]> reliably, Output out) {
        FrameRole role = nextRole();
        boolean dependent = role == FrameRole.DEPENDENT;
        Unit firstBase = ledger.chooseBase(dependent);
        Draft draft = new Draft(
                frame.commands(),
                catalog.resolve(frame.commands(), allowances, ids, content -> ledger.nameable(content) != null),
                firstBase);
        Promoter promoter = new Promoter(draft, ledger, catalog, assets);
        long definedBytes = 0;
        for (List<Definition> batch : promoter.choose(role == FrameRole.RECOVERY, frameRoom, definitionRoom)) {
            Unit base = ledger.chooseBase(false);
            byte[] definitions = write(new Unit(serial++, Unit.Kind.DEFINITIONS, 0, base), base, draft, batch, false);
            definedBytes += definitions.length;
            waitingBytes += definitions.length + Limit.BLOB_OVERHEAD;
            Malformed.check(
                    waitingBytes <= options.limits().get(Limit.PENDING_BYTES),
                    Rule.LIMIT_PENDING,
                    "the frame's definitions are past the peer's pending-bytes limit");
            reliably.accept(definitions);
        }
        assets.endFrame();
        draft = draft.against(ledger.chooseBase(dependent));
        Unit.Kind kind = role == FrameRole.RECOVERY ? Unit.Kind.RECOVERY : Unit.Kind.DISPOSABLE;
        Unit unit = new Unit(serial++, kind, frame.number(), draft.base);
        byte[] coded = write(unit, draft.base, draft, List.of(), role == FrameRole.ANCHOR);
        out.put(coded, 0, coded.length);
        planner.learn();
        frameRoom.learn(promoter.missingBytes(), definedBytes + coded.length);
        waitingBytes = role == FrameRole.RECOVERY ? 0 : waitingBytes;
        return role;
    }

    /** Returns the role that the next frame will have. */
    FrameRole upcomingRole() {
        if (recoveryDue
                || serial >= LAST_SERIAL
                || waitingBytes > options.limits().get(Limit.PENDING_BYTES) / 2) {
            return FrameRole.RECOVERY;
        }
        return (sinceRecovery + 1) % ANCHOR_INTERVAL == 0 ? FrameRole.ANCHOR : FrameRole.DEPENDENT;
    }

    private FrameRole nextRole() {
        FrameRole role = upcomingRole();
        if (role != FrameRole.RECOVERY) {
            sinceRecovery++;
            return role;
        }
        recoveryDue = false;
        epoch = (epoch + 1) & UnitHeader.MAX_NUMBER;
        serial = 0;
        sinceRecovery = 0;
        waitingBytes = 0;
        planner = new VertexPlanner();
        catalog = new Catalog(steadiness);
        ledger = new Ledger(options.limits().get(Limit.HISTORY_BYTES), catalog::drop);
        return FrameRole.RECOVERY;
    }

    private byte[] write(Unit unit, @Nullable Unit base, Draft draft, List<Definition> definitions, boolean isAnchor) {
        AnsWriter writer = new AnsWriter(unit.model, lastWriter);
        lastWriter = writer;
        FrameScript script = new FrameScript(
                draft,
                definitions,
                ledger,
                catalog,
                planner,
                writer,
                options.capabilities().contains(Capability.INDEX_COPIES));
        OpenUnit open = new OpenUnit(unit, base, ledger.history, writer, script, options.limits(), Inspector.NONE);
        int kinds = unit.isFrame() ? draft.kinds() : 0;
        open.spend(unit.isFrame() ? draft.copiedBytes() : 0);
        syntax.code(open, kinds, assets::blob);
        ledger.add(unit, isAnchor);
        hasCopiedIndices |= open.allowsCopies;
        int baseSerial = base == null ? unit.serial : base.serial;
        byte[] coded = new UnitHeader(
                        epoch, unit.serial, baseSerial, ledger.disposableMark, ledger.reliableMark, kinds, open.check())
                .before(writer.finish());
        int room = unit.isFrame() ? frameRoom.codedBytes : definitionRoom;
        if (coded.length > room) {
            throw new Malformed(
                    Rule.LIMIT_MESSAGE,
                    "the frame needs a unit of " + coded.length + " bytes, but the peer takes " + room);
        }
        return coded;
    }
}
