package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.platform.Zstandard;
import io.github.w3cs.fast.records.FrameRecords;
import io.github.w3cs.fast.transport.Packer;
import io.github.w3cs.fidelity.Allowance;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Message;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.W3csException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Writes version 1, as a wire stream or a plain capture. */
public final class V1Encoder implements FrameEncoder {

    private final Limits limits;
    private final boolean plain;
    private final Packer packer;
    private final ReliableWriter reliable;
    private final ReliableBlobs blobs;
    private final DisplayWriter display;
    private final TextureTable textures;
    private final ReliableSide side;
    private final GeometryWriter geometry;
    private final CommandWriter commands;
    private final Cadence cadence = new Cadence();
    private final Output payload = new Output();
    private Packer.@Nullable Base recovery;
    private Packer.@Nullable Base anchor;
    private boolean started;

    public V1Encoder(EncoderOptions options, Zstandard zstandard, Kernels kernels) {
        this(options, zstandard, kernels, (writer, texels) -> texels);
    }

    /** Makes an encoder that sends texels by way of another writer. */
    public V1Encoder(
            EncoderOptions options,
            Zstandard zstandard,
            Kernels kernels,
            BiFunction<ReliableWriter, TexelWriter, TextureTable.Texels> texelWay) {
        Definition definition = new Definition(kernels, options.hash());

        limits = options.limits();
        plain = options.form() == Form.CAPTURE;
        packer = new Packer(options, zstandard);
        reliable = new ReliableWriter(options, packer);
        blobs = new ReliableBlobs(reliable, limits);
        display = new DisplayWriter(options, reliable);
        TexelWriter texels = new TexelWriter(reliable, blobs, definition, options);
        textures = new TextureTable(reliable, limits, texelWay.apply(reliable, texels), CommandWriter.BUFFERS);
        side = new ReliableSide(
                packer, reliable, display, textures, texels, new ShaderWriter(blobs, definition, limits));
        geometry = new GeometryWriter(blobs, definition, kernels, options);
        commands = new CommandWriter(options);
    }

    public ReliableSide reliableSide() {
        return side;
    }

    @Override
    public List<Message> encode(Frame frame, List<Allowance> allowances) throws W3csException {

        startPayload();
        commands.write(frame.commands());
        long records = 1L + commands.records().count();
        long bytes = (long) payload.size() + commands.records().bytes().size();
        long geometryBytes = check(frame, records, bytes);

        // From here on nothing can fail, and all that is written must be sent.
        display.write(frame);
        boolean first = !started;
        if (first) {
            CommandWriter.createBuffers(reliable, limits);
        }
        boolean bootstrap = blobs.makeRoom(geometryBytes) || first;
        int spareRecords = (int) (limits.get(Limit.RECORDS) - records);
        if (bootstrap || geometry.isShortOfIds(spareRecords)) {
            cadence.requestRecovery();
        }
        FrameRole role = cadence.next();
        role = plain && role == FrameRole.ANCHOR ? FrameRole.DEPENDENT : role;
        geometry.begin(role, bootstrap, spareRecords, (int) (packer.maxPayload(MessageKind.FRAME) - bytes));
        commands.fill(textures.send(commands.textures()), allowances, geometry);
        started = true;

        List<Message> messages = reliable.take();
        messages.add(finish(frame.number(), role));
        return messages;
    }

    private void startPayload() {
        payload.clear();
        if (!plain) {
            payload.putInt(0); // the required sequence, once it is known
        }
        payload.record(Opcode.FRAME_STATE, 0).putInt(FrameRecords.STATE_VERSION);
    }

    /** Refuses a frame that cannot be sent at all, and returns the most that its geometry can take of the budget. */
    private long check(Frame frame, long records, long bytes) throws W3csException {
        limits.check(Limit.DRAWS, commands.draws().size());
        limits.check(Limit.RECORDS, records);
        ReliableBlobs.checkFits(bytes, packer.maxPayload(MessageKind.FRAME), "the frame's commands");
        display.check(frame);
        textures.check(commands.textures());
        long shaderBytes = 0;
        for (Blob shader : commands.shaders()) {
            shaderBytes += blobs.cost(shader);
        }
        long geometryBytes = shaderBytes;
        for (Draw draw : commands.draws()) {
            Indices indices = draw.indices();
            geometryBytes += blobs.cost(draw.vertices()) + (indices == null ? 0 : blobs.cost(indices.blob()));
        }
        if (geometryBytes > limits.get(Limit.BLOB_BYTES) / 2) {
            geometryBytes = shaderBytes + distinctGeometryBytes();
            limits.check(Limit.BLOB_BYTES, geometryBytes);
        }
        return geometryBytes;
    }

    /** Counts a blob once for each layout, since an approximation under one does not serve another. */
    private long distinctGeometryBytes() throws W3csException {
        record Use(Blob blob, @Nullable VertexLayout layout) {}
        Set<Use> uses = new HashSet<>();
        long total = 0;
        for (Draw draw : commands.draws()) {
            Indices indices = draw.indices();
            total += uses.add(new Use(draw.vertices(), draw.layout())) ? blobs.cost(draw.vertices()) : 0;
            total += indices != null && uses.add(new Use(indices.blob(), null)) ? blobs.cost(indices.blob()) : 0;
        }
        return total;
    }

    private Message finish(int number, FrameRole role) {
        if (!plain) {
            Bytes.putInt(payload.array(), 0, packer.reliableSequence());
        }
        payload.put(geometry.definitions()).put(commands.records().bytes());
        Packer.Base base = role == FrameRole.RECOVERY ? null : role == FrameRole.ANCHOR ? recovery : anchor;
        Message message = packer.frame(role, number, payload, base);
        cadence.sent(role, message.bytes());
        if (role == FrameRole.RECOVERY) {
            recovery = replace(recovery, packer.base(number, payload));
        } else if (role == FrameRole.ANCHOR) {
            anchor = replace(anchor, packer.base(number, payload));
        }
        return message;
    }

    private static Packer.@Nullable Base replace(Packer.@Nullable Base old, Packer.@Nullable Base next) {
        if (old != null) {
            old.dictionary().close();
        }
        return next;
    }

    @Override
    public void acknowledge(int frameNumber) {
        // Version 1 rests on recoveries and anchors alone
    }

    @Override
    public void requestRecovery() {
        cadence.requestRecovery();
    }

    @Override
    public void close() {
        packer.close();
        recovery = replace(recovery, null);
        anchor = replace(anchor, null);
    }
}
