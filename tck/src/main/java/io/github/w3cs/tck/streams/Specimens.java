package io.github.w3cs.tck.streams;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fixtures.vectors.PlainCalls;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Cursor;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.wire.Opcode;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Objects;

/** A valid record of each opcode, in a session that has what the record needs. */
public final class Specimens {
    private static final int BASE = 1;
    private static final int RESULT = 2;
    private static final int TEXTURE_BLOB = 3;
    private static final int TEXTURE = 4;
    private static final int BUFFER = 5;

    private final Dice dice;
    private final Script script;
    private final Blob base;
    private final Texels texels;
    private final RawRecord update;

    /** Sends one reliable message. */
    public Specimens(Dice dice, Script script) {
        this.dice = dice;
        this.script = script;
        base = Meshes.floats(dice, Meshes.LIT, 1);
        texels = Texels.square(dice, TEXTURE, 2);
        RawRecord create = texels.create();
        update = texels.fill(0);
        RawRecord content = Blobs.raw(TEXTURE_BLOB, Texels.contentOf(update));
        script.apply(Blobs.raw(BASE, base), content, create, update, Resources.vertexBuffer(BUFFER, 64));
    }

    /** The next frame, whose last record has this opcode and is valid if the opcode may be in a frame. */
    public Sketch frameEndingIn(Opcode opcode) {
        Sketch frame = script.frame();
        Blob changed = Blobs.changed(dice, base);
        return switch (opcode) {
            case FRAME_STATE -> frame;
            case CREATE_BUFFER -> frame.add(Resources.vertexBuffer(BUFFER + 1, 64));
            case UPDATE_BUFFER -> frame.add(Resources.updateBuffer(BUFFER, 4, base));
            case CREATE_TEXTURE -> frame.add(texels.create());
            case UPDATE_TEXTURE -> frame.add(update);
            case UPDATE_TEXTURE_BLOB -> frame.add(Texels.fromBlob(update, TEXTURE_BLOB));
            case DESTROY_RESOURCE -> frame.add(Resources.destroy(BUFFER));
            case DEFINE_BLOB -> frame.add(Blobs.raw(RESULT, changed));
            case DEFINE_BLOB_XOR -> frame.add(Blobs.xor(RESULT, changed, BASE, base));
            case DEFINE_BLOB_XOR_MASK -> frame.add(Blobs.masked(RESULT, changed, BASE, base, false));
            case DEFINE_BLOB_FLOAT16_DELTA ->
                frame.add(new Float16Delta(Meshes.LIT, base)
                        .step(3, 0x2000)
                        .flip(0, 1)
                        .record(RESULT, BASE));
            case SET_TEXTURE -> frame.bind(0, texels);
            case SET_SHADER_TEXTURE -> frame.bind(State.STAGES, texels);
            case SET_VERTEX_DECLARATION ->
                frame.add(Meshes.declaration(List.of(new VertexElement(0, DeclType.FLOAT3, DeclUsage.POSITION, 0))));
            case CREATE_ANY_TEXTURE ->
                frame.add(new Texels(dice, TEXTURE, TextureFormat.L8, 2, 2, Layers.CUBE, 1).create());

            case COPY_SURFACE -> frame.then(Surfaces.copy(dice));
            case LOAD_SURFACE -> frame.load(new Surface(1, SurfaceFormat.A8R8G8B8, 2, 2), texels);
            case QUERY -> frame.then(new Query(Query.Kind.EVENT, dice.word()));
            case CLEAR -> frame.clear();
            case CLEAR_RECTANGLES -> frame.clear(Meshes.rectangles(dice, 2));
            case SET_CURSOR -> frame.cursor(new Cursor(0, 0, 1, 2, Blob.adopt(dice.bytes(8)), false));
            case DRAW_PRIMITIVE -> frame.point(BASE, base);
            case DRAW_INDEXED_PRIMITIVE -> frame.draw(Meshes.indexed(dice));
            case SET_WORLD_TRANSFORM_COMPACT -> frame.compactWorld(new int[13]);
            default -> {
                StateKind kind = opcode.stateKind();
                Class<? extends Command> call = opcode.callType();
                if (call != null) {
                    yield frame.then(PlainCalls.make(call, this::anyWord));
                }
                yield kind != null
                        ? frame.set(kind)
                        : frame.add(RawRecord.of(opcode).resized(opcode.fixedBytes()));
            }
        };
    }

    private int anyWord(RecordComponent component) {
        return component.getType().getEnumConstants() instanceof D3dValue[] constants
                ? dice.pick(List.of(constants)).id()
                : dice.floatBits();
    }

    public RawRecord record(Opcode opcode) {
        return Objects.requireNonNull(frameEndingIn(opcode).records().getLast());
    }
}
