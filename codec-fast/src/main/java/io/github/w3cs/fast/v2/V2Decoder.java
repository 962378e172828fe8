package io.github.w3cs.fast.v2;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.Inspector;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.records.FrameDecoder;
import io.github.w3cs.fast.records.KeptTextures;
import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.fast.v2.format.AnsReader;
import io.github.w3cs.fast.v2.format.History;
import io.github.w3cs.fast.v2.format.Malformed;
import io.github.w3cs.fast.v2.format.MissingUnit;
import io.github.w3cs.fast.v2.format.OpenUnit;
import io.github.w3cs.fast.v2.format.Unit;
import io.github.w3cs.fast.v2.format.UnitHeader;
import io.github.w3cs.fast.v2.format.UnitSyntax;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the frames of a version 2 session, each after the definition units that came before it. */
public final class V2Decoder implements FrameDecoder {
    private final Resources resources;
    private final KeptTextures textures;
    private final Limits limits;
    private final Inspector inspector;
    private final UnitSyntax syntax = new UnitSyntax();
    private final CommandBuilder builder = new CommandBuilder();
    private @Nullable History history;
    private long position;
    private int epoch;
    private int lastSerial;

    public V2Decoder(Resources resources, DecoderOptions options, Kernels kernels) {
        this.resources = resources;
        textures = new KeptTextures(resources, options, kernels);
        limits = options.limits();
        inspector = options.inspector();
    }

    /** Whether a frame is version 1 records. They start with FRAME_STATE's header, and no unit can. */
    public static boolean isRecords(Output payload, int start) {
        return payload.startsWith(start, Opcode.FRAME_STATE);
    }

    @Override
    public Frame decode(Envelope envelope, Output payload, int start, long required, Maker maker)
            throws W3csException, FrameLost {
        position = required;
        int unitAt = textures.open(payload, start, required);
        try {
            ByteBuffer in = ByteBuffer.wrap(payload.array(), unitAt, payload.size() - unitAt);
            UnitHeader header = UnitHeader.read(in.order(ByteOrder.LITTLE_ENDIAN));
            History kept = envelope.role() == FrameRole.RECOVERY ? restart(header.epoch()) : history;
            if (kept == null || header.epoch() != epoch) {
                throw new MissingUnit();
            }
            for (Blob unit = resources.units().take(position);
                    unit != null;
                    unit = resources.units().take(position)) {
                define(kept, unit.buffer());
            }
            Unit.Kind kind = envelope.role() == FrameRole.RECOVERY ? Unit.Kind.RECOVERY : Unit.Kind.DISPOSABLE;
            inspector.unit(header.describe(false, payload.size() - start));
            OpenUnit open = read(kept, header, kind, envelope.frameNumber(), in);
            List<Command> commands = builder.build(open, this::texture, this::blob);
            limits.check(
                    Limit.DRAWS,
                    commands.stream().filter(Draw.class::isInstance).count());
            Frame frame = maker.make(commands, resources.display(position).cursor());
            keep(kept, header, open.unit);
            textures.commit();
            return frame;
        } catch (Malformed fault) {
            throw fault.toFault();
        } catch (MissingUnit missing) {
            throw new FrameLost(DropReason.MISSING_UNIT);
        }
    }

    private History restart(int newEpoch) {
        epoch = newEpoch;
        lastSerial = -1;
        history = new History(entry -> {});
        return history;
    }

    private void define(History kept, ByteBuffer in) throws W3csException {
        UnitHeader header = UnitHeader.read(in);
        if (header.epoch() == epoch) {
            inspector.unit(header.describe(true, in.limit()));
            keep(kept, header, read(kept, header, Unit.Kind.DEFINITIONS, 0, in).unit);
        }
    }

    private OpenUnit read(History kept, UnitHeader header, Unit.Kind kind, int frameNumber, ByteBuffer in) {
        Malformed.check(header.serial() > lastSerial, Rule.UNIT_HEADER, "a unit's serial does not rise");
        Unit base = header.base() == header.serial() ? null : kept.require(header.base());
        Malformed.check(base == null || base.isFrame(), Rule.UNIT_HEADER, "a unit's base is not a frame");
        Unit unit = new Unit(header.serial(), kind, frameNumber, base);
        AnsReader reader = new AnsReader(unit.model, in);
        OpenUnit open = new OpenUnit(unit, base, kept, reader, null, limits, inspector);
        syntax.code(open, header.kinds(), this::blob);
        reader.finish();
        Malformed.check(open.check() == header.check(), Rule.UNIT_CHECK, "what a unit decodes to fails its CRC-32");
        return open;
    }

    private void keep(History kept, UnitHeader header, Unit unit) throws W3csException {
        lastSerial = unit.serial;
        kept.add(unit);
        kept.evict(false, header.disposableMark());
        kept.evict(true, header.reliableMark());
        history = kept.bytes() <= limits.get(Limit.HISTORY_BYTES) ? kept : null;
        limits.check(Limit.HISTORY_BYTES, kept.bytes());
    }

    private Blob blob(int id) {
        BlobEntry entry = resources.blob(id, position);
        if (entry == null) {
            throw new MissingUnit();
        }
        return entry.blob();
    }

    private Texture texture(int id) {
        Texture texture = textures.find(id);
        if (texture == null && textures.isOpened()) {
            throw new MissingUnit();
        } else if (texture == null) {
            throw new Malformed(Rule.TEXTURE_BINDING, "texture " + Bytes.unsigned(id) + " has not been sent");
        }
        return texture;
    }
}
