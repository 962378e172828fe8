package io.github.w3cs.fast.v2;

import io.github.w3cs.codec.BundleStore;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.fast.transport.Packer;
import io.github.w3cs.fast.v1.DisplayWriter;
import io.github.w3cs.fast.v1.FrameEncoder;
import io.github.w3cs.fast.v1.ReliableSide;
import io.github.w3cs.fast.v1.ReliableWriter;
import io.github.w3cs.fast.v1.ShaderWriter;
import io.github.w3cs.fast.v1.TextureTable;
import io.github.w3cs.fast.v1.V1Encoder;
import io.github.w3cs.fast.v2.format.Malformed;
import io.github.w3cs.fast.v2.format.VertexPlan;
import io.github.w3cs.fast.v2.texture.TextureSender;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes version 2: textures and the display as version 1 does, and commands as units where they can be. */
public final class V2Encoder implements FrameEncoder {
    /** Frames that go on as records after the last that had to, since each change of way costs a recovery. */
    private static final int RECORDS_LINGER = 80;

    private final Limits limits;
    private final V1Encoder records;
    private final Packer packer;
    private final ReliableWriter reliable;
    private final DisplayWriter display;
    private final TextureTable textures;
    private final TextureSender sender;
    private final ShaderWriter shaders;
    private final UnitEncoder units;
    private final Output payload = new Output();

    @SuppressWarnings("IdentityHashMapUsage") // to hash texels for each draw would cost more than the frame
    private final Map<Texture, Integer> textureIds = new IdentityHashMap<>();

    private int framesAsRecords;

    public V2Encoder(EncoderOptions options, Zstandard zstandard, Kernels kernels) {
        limits = options.limits();
        records = new V1Encoder(options, zstandard, kernels, DeltaTexels::new);
        ReliableSide side = records.reliableSide();
        packer = side.packer();
        reliable = side.writer();
        display = side.display();
        textures = side.textures();
        sender = new TextureSender(options, side);
        shaders = side.shaders();
        int frameRoom = packer.maxPayload(MessageKind.FRAME) - Integer.BYTES;
        units = new UnitEncoder(
                options,
                frameRoom,
                reliable.maxRecordBytes() - Opcode.HEADER_BYTES,
                new Assets(options.bundles().equals(BundleStore.NONE) ? null : side.texels()));
    }

    @Override
    public List<Message> encode(Frame frame, List<Allowance> allowances) throws W3csException {
        framesAsRecords = needsRecords(frame) ? RECORDS_LINGER : Math.max(0, framesAsRecords - 1);
        return framesAsRecords > 0 ? asRecords(frame) : asUnits(frame, allowances);
    }

    /** Whether a frame has a draw that is too large for a unit. */
    private static boolean needsRecords(Frame frame) {
        for (Command command : frame.commands()) {
            if (command instanceof Draw draw && draw.vertexCount() > VertexPlan.MAX_ROWS) {
                return true;
            }
        }
        return false;
    }

    private List<Message> asRecords(Frame frame) throws W3csException {
        units.requestRecovery();
        // Version 1's approximations are looser than version 2 promises.
        return records.encode(frame, Collections.nCopies(frame.draws().size(), Allowance.EXACT));
    }

    private List<Message> asUnits(Frame frame, List<Allowance> allowances) throws W3csException {
        records.requestRecovery();
        limits.check(
                Limit.DRAWS,
                frame.commands().stream().filter(Draw.class::isInstance).count());
        limits.check(Limit.RECORDS, frame.commands().size());
        display.check(frame);
        List<Texture> bound = boundTextures(frame);
        textures.check(bound);
        shaders.check(frame);
        display.write(frame);
        shaders.send();
        for (boolean retried = false; ; retried = true) {
            try {
                sendTextures(frame, bound);
                return code(frame, allowances);
            } catch (Malformed tooLarge) {
                // The reliable messages are numbered already, so they stay, and go out with the next frame.
                // A recovery has no rigs or poses to define, so it may fit where this frame did not.
                units.requestRecovery();
                reliable.flush();
                if (retried) {
                    throw tooLarge.toFault();
                }
            }
        }
    }

    private void sendTextures(Frame frame, List<Texture> bound) {
        int[] ids = sender.send(
                bound, frame.number(), units.upcomingRole(), payload.clear().putInt(0));
        for (int i = 0; i < ids.length; i++) {
            textureIds.put(bound.get(i), ids[i]);
        }
    }

    private List<Message> code(Frame frame, List<Allowance> allowances) {
        FrameRole role = units.encode(
                frame,
                allowances,
                new Catalog.Ids(texture -> Objects.requireNonNull(textureIds.get(texture)), shaders::idOf),
                this::define,
                payload);
        Malformed.check(
                payload.size() <= packer.maxPayload(MessageKind.FRAME),
                Rule.LIMIT_MESSAGE,
                "the frame and its textures are too large for the peer");
        if (units.hasCopiedIndices()) {
            display.announce(Capability.INDEX_COPIES);
        }
        List<Message> messages = reliable.take();
        Bytes.putInt(payload.array(), 0, packer.reliableSequence());
        messages.add(
                sender.hasCarried()
                        ? packer.texturedFrame(role, frame.number(), payload)
                        : packer.codedFrame(role, frame.number(), payload));
        return messages;
    }

    private List<Texture> boundTextures(Frame frame) {
        textureIds.clear();
        List<Texture> bound = new ArrayList<>();
        for (Command command : frame.commands()) {
            for (int stage = 0; stage < command.state().boundStages(); stage++) {
                Texture texture = command.state().texture(stage);
                if (texture != null && textureIds.put(texture, 0) == null) {
                    bound.add(texture);
                }
            }
        }
        return bound;
    }

    private void define(byte[] unit) {
        reliable.record(Opcode.DEFINE_UNIT, unit.length).put(unit, 0, unit.length);
    }

    @Override
    public void acknowledge(int frameNumber) {
        units.acknowledge(frameNumber);
        sender.acknowledge(frameNumber);
    }

    @Override
    public void requestRecovery() {
        units.requestRecovery();
        records.requestRecovery();
    }

    @Override
    public void close() {
        records.close();
    }
}
