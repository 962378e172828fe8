package io.github.w3cs.fast.records;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fast.resource.BlobEntry;
import io.github.w3cs.fast.resource.Resources;
import io.github.w3cs.fast.resource.TextureResource;
import io.github.w3cs.fast.transport.FrameLost;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.RecordPlace;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a frame of version 1 records. */
public final class FrameRecords implements FrameDecoder {
    /** The only version of FRAME_STATE. */
    public static final int STATE_VERSION = 1;
    /** The elements of a matrix that the compact transform holds as binary16 are those below this, and the last. */
    public static final int TRANSLATION = 12;

    private static final int SURFACE_FORMAT = 1;

    private final Resources resources;
    private final Limits limits;
    private final RecordCursor record;
    private final FrameBlobs scope;
    private final BlobRecords blobs;
    private final DrawRecords draws;
    private final StateBuilder state = State.builder();
    private final List<Command> commands = new ArrayList<>();
    private final int[] words = new int[StateKind.LIGHT.words()];
    private Cursor cursor = Cursor.NONE;
    private long position;
    private int drawCount;

    public FrameRecords(Resources resources, RecoveryGraph graph, DecoderOptions options, Kernels kernels) {
        Layouts layouts = new Layouts();
        this.resources = resources;
        this.limits = options.limits();
        this.record = new RecordCursor(options, kernels);
        this.scope = new FrameBlobs(resources, graph, limits);
        this.blobs = new BlobRecords(options, kernels, layouts);
        this.draws = new DrawRecords(resources, scope, layouts);
    }

    @Override
    public Frame decode(Envelope header, Output payload, int start, long requiredPosition, Maker maker)
            throws W3csException, FrameLost {
        position = requiredPosition;
        cursor = resources.display(position).cursor();
        drawCount = 0;
        commands.clear();
        scope.begin(position);
        record.open(payload, start, RecordPlace.FRAME);
        try {
            if (!record.next() || record.opcode() != Opcode.FRAME_STATE) {
                throw new W3csException(Rule.FRAME_STATE, "the frame does not start with FRAME_STATE");
            }
            do {
                applyRecord();
            } while (record.next());
        } catch (W3csException fault) {
            throw record.place(fault);
        }
        return maker.make(commands, cursor);
    }

    private void applyRecord() throws W3csException, FrameLost {
        StateKind kind = record.opcode().stateKind();
        if (kind != null) {
            if (record.opcode().hasTail()) {
                setConstants(kind);
            } else {
                setState(kind);
            }
            return;
        }
        switch (record.opcode()) {
            case FRAME_STATE -> resetState();
            case SET_WORLD_TRANSFORM_COMPACT -> setCompactTransform();
            case SET_TEXTURE -> setTexture(0, State.STAGES);
            case SET_SHADER_TEXTURE -> setTexture(State.STAGES, State.SAMPLERS);
            case SET_VERTEX_SHADER -> state.vertexShader(shader());
            case SET_PIXEL_SHADER -> state.pixelShader(shader());
            case SET_VERTEX_DECLARATION -> draws.setDeclaration(record);
            case SET_FVF -> draws.setFvf(record);
            case SET_STREAM_SOURCE -> draws.setStreamSource(record);
            case SET_INDICES -> draws.setIndices(record);
            case DRAW_PRIMITIVE, DRAW_INDEXED_PRIMITIVE -> {
                limits.check(Limit.DRAWS, ++drawCount);
                boolean indexed = record.opcode() == Opcode.DRAW_INDEXED_PRIMITIVE;
                commands.add(indexed ? draws.drawIndexed(record, state.build()) : draws.draw(record, state.build()));
            }
            case DEFINE_BLOB, DEFINE_BLOB_XOR, DEFINE_BLOB_XOR_MASK, DEFINE_BLOB_FLOAT16_DELTA -> {
                if (!blobs.define(record, scope)) {
                    throw new FrameLost(DropReason.MISSING_BLOB);
                }
            }
            case SET_CURSOR, SHOW_CURSOR -> cursor = CursorRecords.apply(record, cursor);
            default -> call();
        }
    }

    private void call() throws W3csException {
        Rule rule = record.opcode().callRule();
        if (rule == null) {
            throw new IllegalStateException("add a case for " + record.opcode() + " to FrameRecords.applyRecord");
        }
        int itemBytes = record.opcode().tailItemBytes();
        if (itemBytes > 0 && record.unsigned(0) * itemBytes != record.tailBytes()) {
            throw new W3csException(
                    Rule.RECORD_SIZE,
                    record.tailBytes() + " bytes are not " + record.unsigned(0) + " "
                            + record.opcode().fields().get(0).name());
        }
        try {
            commands.add(CommandWords.read(record.opcode(), state.build(), record::word));
        } catch (IllegalArgumentException e) {
            throw new W3csException(rule, String.valueOf(e.getMessage()));
        }
    }

    private void resetState() throws W3csException {
        if (record.word(0) != STATE_VERSION) {
            throw new W3csException(Rule.FRAME_STATE, "state version " + record.unsigned(0) + " is unknown");
        }
        state.load(State.DEFAULT);
        draws.reset(position);
    }

    private void setState(StateKind family) throws W3csException {
        int keys = family.keyWords();
        int unit = keys == 2 ? record.word(0) : 0;
        int id = keys == 0 ? 0 : record.word(keys - 1);
        StateKind kind = family == StateKind.TRANSFORM ? StateKind.ofTransform(id) : family;
        if (!kind.has(unit, id)) {
            String name = (keys == 2 ? Bytes.unsigned(unit) + ":" : "") + Bytes.unsigned(id);
            throw new W3csException(
                    Rule.STATE_SLOT, record.opcode() + " names slot " + name + ", which does not exist");
        }
        for (int i = 0; i < kind.words(); i++) {
            words[i] = record.word(keys + i);
        }
        if (kind.holdsSurfaces() && words[SURFACE_FORMAT] == 0) {
            state.unset(kind, id);
        } else {
            state.set(kind, kind.slot(unit, id), words, 0);
        }
    }

    private void setConstants(StateKind kind) throws W3csException {
        int slotBytes = Integer.BYTES * kind.words();
        if (record.tailBytes() % slotBytes != 0) {
            throw new W3csException(Rule.RECORD_SIZE, record.tailBytes() + " bytes are not whole constants");
        }
        int count = 1 + record.tailBytes() / slotBytes;
        if (record.unsigned(0) + count > kind.slots()) {
            throw new W3csException(
                    Rule.STATE_SLOT,
                    record.opcode() + " names slot " + (record.unsigned(0) + count - 1) + ", which does not exist");
        }
        for (int constant = 0, at = 1; constant < count; constant++) {
            for (int i = 0; i < kind.words(); i++) {
                words[i] = record.word(at++);
            }
            state.set(kind, record.word(0) + constant, words, 0);
        }
    }

    private void setCompactTransform() {
        byte[] bytes = record.bytes();
        int at = record.body();
        for (int i = 0; i <= TRANSLATION; i++, at += Short.BYTES) {
            words[i < TRANSLATION ? i : 15] = Binary16.widen(Bytes.getShort(bytes, at));
        }
        for (int i = TRANSLATION; i < 15; i++, at += Float.BYTES) {
            words[i] = Bytes.getInt(bytes, at);
        }
        state.set(StateKind.WORLD, 0, words, 0);
    }

    private @Nullable Blob shader() throws FrameLost {
        BlobEntry entry = record.word(0) == 0 ? null : scope.find(record.word(0));
        if (entry == null && record.word(0) != 0) {
            throw new FrameLost(DropReason.MISSING_BLOB);
        }
        return entry == null ? null : entry.blob();
    }

    private void setTexture(int first, int end) throws W3csException {
        if (record.unsigned(0) >= end - first) {
            throw new W3csException(Rule.STATE_SLOT, "there is no texture stage " + record.unsigned(0));
        }
        TextureResource texture = resources.texture(record.word(1), position);
        if (record.word(1) != 0 && (texture == null || !texture.hasGeneration(record.word(2), position))) {
            throw new W3csException(
                    Rule.TEXTURE_BINDING,
                    "generation " + record.unsigned(2) + " of texture " + record.unsigned(1) + " has not been sent");
        }
        state.texture(first + record.word(0), texture == null ? null : texture.at(position));
    }
}
