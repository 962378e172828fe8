package io.github.w3cs.tck.streams;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Envelope;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One frame being written twice over: as records, and as the {@link Frame} that they mean. */
public final class Sketch {
    private final Script script;
    private final Dice dice;
    private final int number;
    private final List<RawRecord> records = new ArrayList<>();
    private final List<Command> commands = new ArrayList<>();
    private final StateBuilder state = State.builder();
    private @Nullable Cursor cursor;
    private @Nullable Integer required;
    private @Nullable Sketch dictionary;
    private @Nullable Frame meaning;
    private byte @Nullable [] unit;
    private int flags;

    Sketch(Script script, int number) {
        this.script = script;
        this.dice = script.dice;
        this.number = number;
    }

    // Records that leave the expected frame alone.

    public Sketch add(RawRecord... more) {
        records.addAll(List.of(more));
        return this;
    }

    /** Changes a record; a negative index counts from the end. */
    public Sketch change(int index, UnaryOperator<RawRecord> change) {
        int at = Math.floorMod(index, records.size());
        records.set(at, change.apply(records.get(at)));
        return this;
    }

    public Sketch changeLast(UnaryOperator<RawRecord> change) {
        return change(-1, change);
    }

    /** The records so far, to rearrange. */
    public List<RawRecord> records() {
        return records;
    }

    // Records with their meaning.

    public Sketch restart() {
        state.load(State.DEFAULT);
        return add(RawRecord.of(Opcode.FRAME_STATE, 1));
    }

    public Sketch set(StateKind kind) {
        return set(kind, dice.flip() ? kind.slots() - 1 : dice.below(kind.slots()));
    }

    public Sketch set(StateKind kind, int slot) {
        return set(
                kind,
                slot,
                IntStream.range(0, kind.words()).map(word -> dice.floatBits()).toArray());
    }

    public Sketch set(StateKind kind, int slot, int[] words) {
        state.set(kind, slot, words, 0);
        Bytes payload = new Bytes();
        if (kind.keyWords() == 2) {
            payload.u32(kind.unit(slot));
        }
        if (kind.keyWords() > 0) {
            payload.u32(kind.id(slot));
        }
        return add(RawRecord.of(Opcode.setterOf(kind), payload.u32(words)));
    }

    /** Sets the world matrix from 13 binary16 values and any translation. */
    public Sketch compactWorld(int[] halves) {
        int[] matrix = new int[16];
        for (int i = 0; i < matrix.length; i++) {
            matrix[i] = i < 12 || i == 15 ? Float16Delta.widen(halves[Math.min(i, 12)]) : dice.floatBits();
        }
        state.set(StateKind.WORLD, StateKind.WORLD.slot(0, TransformState.WORLD), matrix, 0);
        Bytes payload = new Bytes().u16(halves).u32(matrix[12], matrix[13], matrix[14]);
        return add(RawRecord.of(Opcode.SET_WORLD_TRANSFORM_COMPACT, payload));
    }

    public Sketch bind(int stage, Texels texels) {
        return bind(stage, texels.texture(), texels.generation());
    }

    public Sketch bind(int stage, @Nullable Texture texture, int generation) {
        state.texture(stage, texture);
        int id = texture == null ? 0 : texture.id();
        return add(
                stage < State.STAGES
                        ? RawRecord.of(Opcode.SET_TEXTURE, stage, id, generation)
                        : RawRecord.of(Opcode.SET_SHADER_TEXTURE, stage - State.STAGES, id, generation));
    }

    /** Binds a blob that should be defined already, or none. */
    public Sketch shader(Opcode setter, int id, @Nullable Blob bytecode) {
        if (setter == Opcode.SET_VERTEX_SHADER) {
            state.vertexShader(bytecode);
        } else {
            state.pixelShader(bytecode);
        }
        return add(RawRecord.of(setter, id));
    }

    /** Sets the targets slot by slot, and unsets the other slots. */
    public Sketch targets(@Nullable Targets targets) {
        for (int slot = 0; slot <= Targets.MAX_COLORS; slot++) {
            SurfaceImage image = targets == null
                    ? null
                    : slot < targets.colors().size()
                            ? targets.colors().get(slot)
                            : slot == Targets.MAX_COLORS ? targets.depth() : null;
            setOrUnset(StateKind.TARGET, slot, image == null ? null : Surfaces.words(image));
        }
        return this;
    }

    public Sketch sample(int sampler, @Nullable Surface surface) {
        return setOrUnset(StateKind.SAMPLED_SURFACE, sampler, surface == null ? null : Surfaces.words(surface));
    }

    private Sketch setOrUnset(StateKind kind, int slot, int @Nullable [] words) {
        if (words != null) {
            return set(kind, slot, words);
        }
        set(kind, slot).changeLast(record -> record.with("format", 0));
        state.unset(kind, slot);
        return this;
    }

    /** Adds a copy, a query, or a load whose texture should be bound already. */
    public Sketch then(Command command) {
        commands.add(command);
        return add(Surfaces.record(command));
    }

    public Sketch load(Surface surface, Texels texels) {
        return bind(0, texels).then(new Load(surface, texels.texture()));
    }

    /** A frame that shows a texture's present content. */
    public Sketch sample(Texels texels) {
        return bind(0, texels).clear();
    }

    public Sketch cursor(Cursor own) {
        cursor = own;
        return add(Resources.showCursor(own), Resources.setCursor(own));
    }

    public Sketch clear() {
        return clear(List.of());
    }

    public Sketch clear(List<Rect> rectangles) {
        int[] words = {rectangles.size(), dice.among(Clear.TARGET, 0, 7, -1), dice.word(), dice.floatBits(), dice.word()
        };
        commands.add(
                new Clear(state.build(), words[1], words[2], Float.intBitsToFloat(words[3]), words[4], rectangles));
        Bytes payload = new Bytes().u32(words);
        rectangles.forEach(rect -> payload.u32(rect.left(), rect.top(), rect.right(), rect.bottom()));
        return add(RawRecord.of(rectangles.isEmpty() ? Opcode.CLEAR : Opcode.CLEAR_RECTANGLES, payload));
    }

    /** Defines a blob of at most 1,024 bytes and draws it. */
    public Sketch define(int id, Blob content) {
        return add(Blobs.raw(id, content)).point(id, content);
    }

    /** Draws a blob that should be defined already. */
    public Sketch point(int id, Blob content) {
        return draw(Meshes.point(content), id, 0);
    }

    /** Defines the blobs of a mesh and draws it. */
    public Sketch draw(Draw mesh) {
        int vertexBlob = script.newId();
        int indexBlob = script.newId();
        add(Blobs.raw(vertexBlob, mesh.vertices()));
        Indices indices = mesh.indices();
        if (indices != null) {
            add(Blobs.raw(indexBlob, indices.blob()));
        }
        return draw(mesh, vertexBlob, indexBlob);
    }

    /** Writes SET_INDICES if the mesh has indices, then SET_FVF, SET_STREAM_SOURCE and the draw. */
    public Sketch draw(Draw mesh, int vertexBlob, int indexBlob) {
        Indices indices = mesh.indices();
        if (indices != null) {
            add(RawRecord.of(Opcode.SET_INDICES, script.indexBuffer(indices.format()), 1));
        }
        add(
                mesh.layout().isDeclared()
                        ? Meshes.declaration(mesh.layout().elements())
                        : RawRecord.of(Opcode.SET_FVF, mesh.layout().fvf()));
        add(RawRecord.of(
                Opcode.SET_STREAM_SOURCE,
                0,
                dice.below(9),
                1,
                dice.among(0, 64),
                mesh.layout().stride()));
        return drawOnly(mesh, vertexBlob, indexBlob);
    }

    /** Writes the draw record alone. */
    public Sketch drawOnly(Draw mesh, int vertexBlob, int indexBlob) {
        commands.add(mesh.withState(state.build()));
        Bytes payload = new Bytes().u32(mesh.primitive().id(), dice.among(0, 3, 1000));
        if (mesh.indices() == null) {
            return add(RawRecord.of(Opcode.DRAW_PRIMITIVE, payload.u32(mesh.primitiveCount(), vertexBlob)));
        }
        payload.u32(mesh.minVertex(), mesh.vertexCount(), dice.among(0, 6), mesh.primitiveCount());
        return add(RawRecord.of(Opcode.DRAW_INDEXED_PRIMITIVE, payload.u32(vertexBlob, indexBlob)));
    }

    /** A few setters, clears and draws that need no reliable message. */
    public Sketch anything() {
        for (int left = dice.below(5); left > 0; left--) {
            switch (dice.below(4)) {
                case 0 -> clear();
                case 1 -> draw(Meshes.unindexed(dice));
                default -> set(dice.pick(StateKind.BASIC));
            }
        }
        return clear();
    }

    // A version 2 unit in place of records.

    public Sketch carrying(byte[] bytes) {
        unit = bytes;
        return this;
    }

    public void meaning(List<Command> ofTheUnit) {
        commands.addAll(ofTheUnit);
    }

    // The message.

    public Sketch as(FrameRole role) {
        flags |= role.flag();
        return this;
    }

    public Sketch requiring(int sequence) {
        required = sequence;
        return this;
    }

    /** Compresses with codec 3, against a frame that is sealed. */
    public Sketch against(Sketch earlier) {
        dictionary = earlier;
        return this;
    }

    /** The whole payload before compression. Unless told otherwise it requires all that is sent by the first call. */
    public byte[] payload() {
        required = required == null ? script.sender().last(MessageKind.Space.RELIABLE) : required;
        Bytes prefix = script.form == Form.WIRE ? new Bytes().u32(required) : new Bytes();
        return prefix.raw(unit == null ? RawRecord.join(records) : unit).toArray();
    }

    public Parcel seal() {
        Sketch base = dictionary;
        return base == null
                ? sealAs(0, payload())
                : sealCompressed(Compression.against(base.number, base.payload(), payload()));
    }

    /** Seals these bytes, flagged as compressed, in place of the payload. */
    public Parcel sealCompressed(byte[] body) {
        return sealAs(Envelope.COMPRESSED, body);
    }

    /** Seals these bytes in place of the payload. */
    public Parcel sealAs(int moreFlags, byte[] body) {
        shown();
        return script.sender().send(MessageKind.FRAME, flags | moreFlags, number, body);
    }

    /** The frame has the size and cursor that the session had when it was sealed. */
    public Outcome shown() {
        if (meaning == null) {
            meaning = new Frame(number, script.width, script.height, commands, cursor == null ? script.cursor : cursor);
        }
        return new Outcome.Shown(meaning);
    }

    public Outcome dropped(DropReason reason) {
        return new Outcome.Dropped(number, reason);
    }

    public int number() {
        return number;
    }
}
