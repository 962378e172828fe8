package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.reference.transport.Drop;
import io.github.w3cs.reference.transport.Serial;
import io.github.w3cs.spec.parser.W3csRecord;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the records of one frame into its commands: section 8. */
public final class FrameRecordReader {
    static final int STATE_VERSION = 1;

    private static final int STREAMS = 8;
    private static final int SURFACE_FORMAT = 1;

    private final DecoderOptions options;
    private final Resources.View resources;
    private final FrameBlobs scope;
    private final BlobReader blobs;
    private final DrawReader draws;
    private final StateBuilder state = State.builder();
    private final List<Command> commands = new ArrayList<>();
    private Cursor cursor;
    private boolean started;
    private int drawCount;

    /** Reads a frame that sees these resources and blobs. */
    public FrameRecordReader(DecoderOptions options, Resources.View resources, FrameBlobs scope) {
        this.options = options;
        this.resources = resources;
        this.scope = scope;
        this.blobs = new BlobReader(options, scope);
        this.draws = new DrawReader(resources, scope);
        this.cursor = resources.cursor();
    }

    /** {@return what the records from an offset on say} */
    public Frame read(Blob payload, int start, FrameMaker maker) throws W3csException, Drop {
        Records.walk(payload, start, 1, MessageKind.FRAME, options, this::apply);
        require(started, Rule.FRAME_STATE, "the frame has no FRAME_STATE");
        return maker.make(commands, cursor);
    }

    private void apply(Opcode opcode, Object body, Blob bytes) throws W3csException, Drop {
        require(started || opcode == Opcode.FRAME_STATE, Rule.FRAME_STATE, "the frame does not start with FRAME_STATE");
        StateKind kind = opcode.stateKind();
        Rule callRule = opcode.callRule();
        if (kind != null) {
            set(kind, words(bytes));
        } else if (callRule != null) { // rules 8.8, 8.9 and 8.13 to 8.15
            commands.add(Calls.command(opcode.id(), IntStream.of(words(bytes)).iterator(), state.build(), callRule));
        } else {
            apply(body);
        }
    }

    private void apply(Object body) throws W3csException, Drop {
        switch (body) {
            case W3csRecord.FrameState reset -> reset(reset);
            case W3csRecord.SetWorldTransformCompact r -> state.set(StateKind.WORLD, 0, widen(r), 0);
            case W3csRecord.SetVertexShader r -> state.vertexShader(shader(r.blob()));
            case W3csRecord.SetPixelShader r -> state.pixelShader(shader(r.blob()));
            case W3csRecord.SetVertexDeclaration r -> draws.setDeclaration(r.elements());
            case W3csRecord.SetTexture r -> bind(r.stage(), State.STAGES, r.texture(), r.generation());
            case W3csRecord.SetShaderTexture r ->
                bind(State.STAGES + r.sampler(), State.SAMPLERS, r.texture(), r.generation());
            case W3csRecord.SetFvf format -> draws.setFvf(format.fvf());
            case W3csRecord.SetStreamSource source -> bind(source);
            case W3csRecord.SetIndices indices -> draws.setIndexBuffer(indices.buffer());
            case W3csRecord.SetCursor image -> cursor = Cursors.withImage(cursor, image);
            case W3csRecord.ShowCursor show -> cursor = cursor.withVisible(show.visible() != 0);
            case W3csRecord.DrawPrimitive draw -> commands.add(draws.read(draw, stateOfDraw()));
            case W3csRecord.DrawIndexedPrimitive draw -> commands.add(draws.read(draw, stateOfDraw()));
            default -> blobs.define(body);
        }
    }

    /** Rule 8.1. */
    private void reset(W3csRecord.FrameState reset) throws W3csException {
        require(
                reset.stateVersion() == STATE_VERSION,
                Rule.FRAME_STATE,
                "state version " + reset.stateVersion() + " is unknown");
        started = true;
        state.load(State.DEFAULT);
        draws.unsetAll();
    }

    /** Rules 8.2 and 8.12. A setter's words are the key of a slot, and then the values of that slot and of any after it. */
    private void set(StateKind family, int[] words) throws W3csException {
        int keys = family.keyWords();
        int unit = keys == 2 ? words[0] : 0;
        int id = keys == 0 ? 0 : words[keys - 1];
        StateKind kind = family == StateKind.TRANSFORM ? StateKind.ofTransform(id) : family;
        for (int at = keys; at < words.length; at += kind.words(), id++) {
            require(
                    kind.has(unit, id),
                    Rule.STATE_SLOT,
                    "there is no " + kind + " state " + Integer.toUnsignedString(id) + " on unit "
                            + Integer.toUnsignedString(unit));
            if (kind.holdsSurfaces() && words[at + SURFACE_FORMAT] == 0) {
                state.unset(kind, id);
            } else {
                state.set(kind, kind.slot(unit, id), words, at);
            }
        }
    }

    /** {@return the words of a body whose layout the parser has accepted} */
    private static int[] words(Blob body) {
        return IntStream.range(0, body.size() / Integer.BYTES)
                .map(word -> body.intAt(word * Integer.BYTES))
                .toArray();
    }

    /** Rule 8.3. */
    private static int[] widen(W3csRecord.SetWorldTransformCompact compact) {
        List<Integer> matrix = new ArrayList<>(
                compact.binary16().stream().map(FrameRecordReader::widen).toList());
        matrix.addAll(
                12, compact.translation().stream().map(Float::floatToRawIntBits).toList());
        return matrix.stream().mapToInt(Integer::intValue).toArray();
    }

    private static int widen(int half) {
        float value = Float.float16ToFloat((short) half);
        // The library may quiet a NaN, so its sign and payload are moved by hand.
        return Float.isNaN(value)
                ? (half & 0x8000) << 16 | 0x7F80_0000 | (half & 0x3FF) << 13
                : Float.floatToRawIntBits(value);
    }

    /** Rule 8.10. */
    private @Nullable Blob shader(long id) throws Drop {
        return id == 0 ? null : Drop.unlessPresent(scope.find(id), DropReason.MISSING_BLOB);
    }

    /** Rule 8.4. */
    private void bind(long sampler, int samplers, long id, long generation) throws W3csException {
        require(sampler < samplers, Rule.STATE_SLOT, "there is no texture stage " + sampler);
        if (id == 0) {
            state.texture((int) sampler, null);
        } else if (resources.resource(id) instanceof TextureResource texture
                && !Serial.isOlder(texture.generation(), (int) generation)) {
            state.texture((int) sampler, texture.content());
        } else {
            throw new W3csException(
                    Rule.TEXTURE_BINDING, "generation " + generation + " of texture " + id + " has not been delivered");
        }
    }

    private void bind(W3csRecord.SetStreamSource source) throws W3csException {
        require(source.stream() < STREAMS, Rule.STATE_SLOT, "there is no stream " + source.stream());
        if (source.stream() == 0) {
            draws.setStream(source);
        }
    }

    private State stateOfDraw() throws W3csException {
        options.limits().check(Limit.DRAWS, ++drawCount);
        return state.build();
    }
}
