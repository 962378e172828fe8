package io.github.w3cs.reference.v1;

import static io.github.w3cs.reference.transport.Checks.require;

import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.d3d.TransformState;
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
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the records of one frame into its commands: section 8. */
public final class FrameRecordReader {
    static final int STATE_VERSION = 1;

    private static final int STREAMS = 8;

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

    private void apply(Opcode opcode, Object body) throws W3csException, Drop {
        require(started || opcode == Opcode.FRAME_STATE, Rule.FRAME_STATE, "the frame does not start with FRAME_STATE");
        switch (body) {
            case W3csRecord.FrameState reset -> reset(reset);
            case W3csRecord.SetRenderState r -> set(StateKind.RENDER, 0, r.state(), words(r.value()));
            case W3csRecord.SetTextureStageState r -> set(StateKind.STAGE, r.stage(), r.state(), words(r.value()));
            case W3csRecord.SetSamplerState r -> set(StateKind.SAMPLER, r.sampler(), r.state(), words(r.value()));
            case W3csRecord.SetTransform r ->
                set(StateKind.ofTransform((int) r.state()), 0, r.state(), words(r.matrix()));
            case W3csRecord.SetWorldTransformCompact r -> set(StateKind.WORLD, 0, TransformState.WORLD, widen(r));
            case W3csRecord.SetMaterial r ->
                set(StateKind.MATERIAL, 0, 0, words(r.diffuse(), r.ambient(), r.specular(), r.emissive(), r.power()));
            case W3csRecord.SetLight r ->
                set(
                        StateKind.LIGHT,
                        0,
                        r.index(),
                        words(
                                r.type(),
                                r.diffuse(),
                                r.specular(),
                                r.ambient(),
                                r.position(),
                                r.direction(),
                                r.range(),
                                r.falloff(),
                                r.attenuation(),
                                r.theta(),
                                r.phi()));
            case W3csRecord.LightEnable r -> set(StateKind.LIGHT_ENABLE, 0, r.index(), words(r.enabled()));
            case W3csRecord.SetViewport r ->
                set(StateKind.VIEWPORT, 0, 0, words(r.x(), r.y(), r.width(), r.height(), r.minZ(), r.maxZ()));
            case W3csRecord.SetScissor r ->
                set(StateKind.SCISSOR, 0, 0, words(r.left(), r.top(), r.right(), r.bottom()));
            case W3csRecord.SetVertexFloat r ->
                setRun(StateKind.VERTEX_FLOAT, r.index(), words(r.value(), r.following()));
            case W3csRecord.SetVertexInt r -> set(StateKind.VERTEX_INT, 0, r.index(), words(r.value()));
            case W3csRecord.SetVertexBool r -> set(StateKind.VERTEX_BOOL, 0, r.index(), words(r.value()));
            case W3csRecord.SetPixelFloat r ->
                setRun(StateKind.PIXEL_FLOAT, r.index(), words(r.value(), r.following()));
            case W3csRecord.SetPixelInt r -> set(StateKind.PIXEL_INT, 0, r.index(), words(r.value()));
            case W3csRecord.SetPixelBool r -> set(StateKind.PIXEL_BOOL, 0, r.index(), words(r.value()));
            case W3csRecord.SetClipPlane r -> set(StateKind.CLIP_PLANE, 0, r.index(), words(r.value()));
            case W3csRecord.SetShaderSamplerState r ->
                set(StateKind.SHADER_SAMPLER, r.sampler(), r.state(), words(r.value()));
            case W3csRecord.SetTarget r ->
                setSurface(StateKind.TARGET, r.index(), r.image().surface(), words(r.image()));
            case W3csRecord.SetSampledSurface r ->
                setSurface(StateKind.SAMPLED_SURFACE, r.sampler(), r.surface(), words(r.surface()));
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
            case W3csRecord.Clear clear -> call(opcode, Rule.CLEAR, clear);
            case W3csRecord.ClearRectangles parts -> call(opcode, Rule.CLEAR_RECTANGLES, parts.clear(), parts.edges());
            case W3csRecord.CopySurface r -> call(opcode, Rule.SURFACE_COPY, r.filter(), r.source(), r.target());
            case W3csRecord.LoadSurface r -> call(opcode, Rule.SURFACE_LOAD, r.surface());
            case W3csRecord.Query r -> call(opcode, Rule.QUERY, r.kind(), r.id());
            case W3csRecord.DrawPrimitive draw -> commands.add(draws.read(draw, stateOfDraw()));
            case W3csRecord.DrawIndexedPrimitive draw -> commands.add(draws.read(draw, stateOfDraw()));
            default -> blobs.define(body);
        }
    }

    /** Rules 8.8, 8.9 and 8.13 to 8.15. */
    private void call(Opcode opcode, Rule rule, Object... fields) throws W3csException {
        commands.add(Calls.command(opcode.id(), IntStream.of(words(fields)).iterator(), state.build(), rule));
    }

    /** Rule 8.12. */
    private void setSurface(StateKind kind, long slot, W3csRecord.Surface surface, int[] words) throws W3csException {
        set(kind, 0, slot, words);
        if (surface.format() == 0) {
            state.unset(kind, (int) slot);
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

    /** Rule 8.2. */
    private void set(StateKind kind, long unit, long id, int[] words) throws W3csException {
        require(
                kind.has((int) unit, (int) id),
                Rule.STATE_SLOT,
                "there is no " + kind + " state " + id + " on unit " + unit);
        state.set(kind, kind.slot((int) unit, (int) id), words, 0);
    }

    private void setRun(StateKind kind, long first, int[] words) throws W3csException {
        for (int at = 0; at < words.length; at += kind.words()) {
            set(kind, 0, first + at / kind.words(), Arrays.copyOfRange(words, at, at + kind.words()));
        }
    }

    /** {@return the bits of parsed fields, in order} */
    private static int[] words(Object... fields) {
        return Arrays.stream(fields)
                .flatMapToInt(field -> IntStream.of(wordsOf(field)))
                .toArray();
    }

    private static int[] wordsOf(Object field) {
        return switch (field) {
            case List<?> list -> words(list.toArray());
            case byte[] tail ->
                IntStream.range(0, tail.length / Integer.BYTES)
                        .map(i -> Blob.adopt(tail).intAt(i * Integer.BYTES))
                        .toArray();
            case W3csRecord.Clear c -> words(c.rectangles(), c.flags(), c.color(), c.depth(), c.stencil());
            case W3csRecord.Surface s ->
                words(s.id(), s.format(), s.width(), s.height(), s.shape(), s.mipLevels(), s.samples());
            case W3csRecord.SurfaceImage i -> words(i.surface(), i.face(), i.mipLevel());
            case W3csRecord.SurfaceArea a -> words(a.image(), a.left(), a.top(), a.right(), a.bottom());
            case Float real -> new int[] {Float.floatToRawIntBits(real)};
            default -> new int[] {((Number) field).intValue()};
        };
    }

    /** Rule 8.3. */
    private static int[] widen(W3csRecord.SetWorldTransformCompact compact) {
        List<Integer> wide =
                compact.binary16().stream().map(FrameRecordReader::widen).toList();
        return words(wide.subList(0, 12), compact.translation(), wide.get(12));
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
