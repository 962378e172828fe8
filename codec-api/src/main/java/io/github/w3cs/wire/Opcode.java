package io.github.w3cs.wire;

import static io.github.w3cs.d3d.ValueType.BITS;
import static io.github.w3cs.d3d.ValueType.BOOLEAN;
import static io.github.w3cs.d3d.ValueType.FLOAT;
import static io.github.w3cs.d3d.ValueType.INTEGER;
import static io.github.w3cs.d3d.ValueType.SIGNED;
import static io.github.w3cs.wire.Capability.RENDER_TARGETS;
import static io.github.w3cs.wire.Capability.SHADERS;
import static io.github.w3cs.wire.OpcodeRow.anywhere;
import static io.github.w3cs.wire.OpcodeRow.inFrame;
import static io.github.w3cs.wire.OpcodeRow.inResource;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Texture;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records: each one's number, place and fixed fields. Codecs, dumps, profiles and docs all read this table. */
@SuppressWarnings("ImmutableEnumChecker") // nothing changes a row once it is in the table
public enum Opcode {
    /** Unsets all state. */
    FRAME_STATE(1, inFrame().numbers("stateVersion")),
    /** Describes a vertex or index buffer. */
    CREATE_BUFFER(
            2,
            inResource()
                    .numbers("id", "generation", "byteSize")
                    .words(BITS, "usage", "format")
                    .numbers("pool")
                    .field("kind", INTEGER, 1, 1)),
    /** Writes bytes of a buffer. */
    UPDATE_BUFFER(
            3,
            inResource()
                    .numbers("id", "generation", "offset", "byteSize")
                    .tail()
                    .needs(Capability.BUFFER_CONTENT)),
    /** Makes a texture of zeros. */
    CREATE_TEXTURE(4, inResource().texture()),
    /** Writes a rectangle of a texture. */
    UPDATE_TEXTURE(5, inResource().textureRegion().tail()),
    /** Ends a buffer or texture. */
    DESTROY_RESOURCE(6, inResource().numbers("id")),
    /** Gives a blob's bytes. */
    DEFINE_BLOB(7, anywhere().blobIdentity().tail()),
    /** Gives a blob as the XOR with another. */
    DEFINE_BLOB_XOR(8, anywhere().blobIdentity().words(BITS, "baseBlob").tail()),
    /** Gives a blob as the bytes that differ from another. */
    DEFINE_BLOB_XOR_MASK(9, anywhere().blobIdentity().words(BITS, "baseBlob").tail()),
    /** Forgets the reliable blobs. */
    RESET_BLOB_CACHE(10, inResource()),
    /** Gives vertices as binary16 steps and differing bytes from others. */
    DEFINE_BLOB_FLOAT16_DELTA(
            11,
            anywhere()
                    .blobIdentity()
                    .words(BITS, "baseBlob")
                    .numbers("stride")
                    .words(Fvf::describe, "fvf")
                    .tail()),
    /** Writes a rectangle of a texture from a blob. */
    UPDATE_TEXTURE_BLOB(12, inResource().textureRegion().words(BITS, "blob")),
    /** Marks the start of a recorder's snapshot. */
    RESOURCE_SNAPSHOT_BEGIN(13, inResource()),
    /** Marks its end. */
    RESOURCE_SNAPSHOT_END(14, inResource()),
    /** Sets a render state. */
    SET_RENDER_STATE(
            16,
            inFrame().named("state", RenderState.ZENABLE).words(BITS, "value").sets(StateKind.RENDER)),
    /** Sets a matrix. */
    SET_TRANSFORM(
            17,
            inFrame()
                    .words(TransformState::d3dName, "state")
                    .floats("matrix", 16)
                    .sets(StateKind.TRANSFORM)),
    /** Binds a texture. */
    SET_TEXTURE(18, inFrame().numbers("stage", "texture", "generation")),
    /** Sets the vertex format. */
    SET_FVF(19, inFrame().words(Fvf::describe, "fvf")),
    /** Binds a vertex buffer and gives the stride. */
    SET_STREAM_SOURCE(20, inFrame().numbers("stream", "buffer", "generation", "offset", "stride")),
    /** Binds an index buffer. */
    SET_INDICES(21, inFrame().numbers("buffer", "generation")),
    /** Sets the material. */
    SET_MATERIAL(
            22,
            inFrame()
                    .colors("diffuse", "ambient", "specular", "emissive")
                    .words(FLOAT, "power")
                    .sets(StateKind.MATERIAL)),
    /** Sets a light. */
    SET_LIGHT(
            23,
            inFrame()
                    .numbers("index")
                    .named("type", LightType.POINT)
                    .colors("diffuse", "specular", "ambient")
                    .floats("position", 3)
                    .floats("direction", 3)
                    .words(FLOAT, "range", "falloff")
                    .floats("attenuation", 3)
                    .words(FLOAT, "theta", "phi")
                    .sets(StateKind.LIGHT)),
    /** Turns a light on or off. */
    LIGHT_ENABLE(24, inFrame().numbers("index").words(BOOLEAN, "enabled").sets(StateKind.LIGHT_ENABLE)),
    /** Sets a texture stage state. */
    SET_TEXTURE_STAGE_STATE(25, inFrame().unitState(StateKind.STAGE, "stage", StageState.COLOROP)),
    /** Sets a sampler state. */
    SET_SAMPLER_STATE(26, inFrame().unitState(StateKind.SAMPLER, "sampler", SamplerState.ADDRESSU)),
    /** Sets the viewport. */
    SET_VIEWPORT(
            27,
            inFrame()
                    .numbers("x", "y", "width", "height")
                    .words(FLOAT, "minZ", "maxZ")
                    .sets(StateKind.VIEWPORT)),
    /** Sets the scissor rectangle. */
    SET_SCISSOR(28, inFrame().words(SIGNED, "left", "top", "right", "bottom").sets(StateKind.SCISSOR)),
    /** Clears the viewport. */
    CLEAR(29, inFrame().clear().calls(Clear.class, clear -> clear.rectangles().isEmpty(), Rule.CLEAR)),
    /** Gives the cursor's image. */
    SET_CURSOR(
            30,
            anywhere()
                    .numbers("hotX", "hotY", "width", "height", "pitch")
                    .format()
                    .numbers("byteSize")
                    .tail()),
    /** Shows or hides the cursor. */
    SHOW_CURSOR(31, anywhere().words(BOOLEAN, "visible")),
    /** Draws vertices in order. */
    DRAW_PRIMITIVE(
            32, inFrame().primitive().numbers("startVertex", "primitiveCount").words(BITS, "vertexBlob")),
    /** Draws vertices by index. */
    DRAW_INDEXED_PRIMITIVE(
            33,
            inFrame()
                    .primitive()
                    .words(SIGNED, "baseVertex")
                    .numbers("minVertex", "numVertices", "startIndex", "primitiveCount")
                    .words(BITS, "vertexBlob", "indexBlob")),
    /** Sets the world matrix when all but its translation fits binary16. */
    SET_WORLD_TRANSFORM_COMPACT(34, inFrame().field("binary16", BITS, 2, 13).floats("translation", 3)),
    /** Defines geometry for version 2 frames to come. */
    DEFINE_UNIT(35, inResource().tail().since(2)),
    /** Adds differences to a rectangle of a known generation of a texture. */
    UPDATE_TEXTURE_DELTA(
            36,
            inResource()
                    .textureRegion()
                    .numbers("baseGeneration")
                    .words(BITS, "checksum")
                    .tail()
                    .since(2)),
    /** Clears parts of the viewport. */
    CLEAR_RECTANGLES(
            37,
            inFrame()
                    .clear()
                    .countedTail(4 * Integer.BYTES)
                    .calls(Clear.class, clear -> !clear.rectangles().isEmpty(), Rule.CLEAR_RECTANGLES)
                    .needs(Capability.CLEAR_RECTANGLES)),
    /** Opens a version 2 frame that derives textures, or binds those that earlier frames did. */
    FRAME_TEXTURES(38, inFrame().numbers("oldest", "byteSize").since(2).needs(Capability.DERIVED_TEXTURES)),
    /** Makes a texture from another and a patch for each level. */
    DERIVE_TEXTURE(
            39, anywhere().numbers("id", "generation", "base").tail().since(2).needs(Capability.DERIVED_TEXTURES)),
    /** Binds the bytecode in a blob as the vertex shader. */
    SET_VERTEX_SHADER(
            64,
            inFrame()
                    .words(BITS, "blob")
                    .needs(SHADERS, command -> command.state().vertexShader() != null)),
    /** Binds the bytecode in a blob as the pixel shader. */
    SET_PIXEL_SHADER(
            65,
            inFrame()
                    .words(BITS, "blob")
                    .needs(SHADERS, command -> command.state().pixelShader() != null)),
    /** Sets the vertex format as a list of elements. */
    SET_VERTEX_DECLARATION(
            66,
            inFrame()
                    .numbers("count")
                    .tail()
                    .needs(
                            SHADERS,
                            command -> command instanceof Draw draw
                                    && draw.layout().isDeclared())),
    /** Sets a float constant of the vertex shader, and from its tail those that follow. */
    SET_VERTEX_FLOAT(67, inFrame().indexed(StateKind.VERTEX_FLOAT, FLOAT).tail().needs(SHADERS)),
    /** Sets an integer constant of the vertex shader. */
    SET_VERTEX_INT(68, inFrame().indexed(StateKind.VERTEX_INT, SIGNED).needs(SHADERS)),
    /** Sets a Boolean constant of the vertex shader. */
    SET_VERTEX_BOOL(69, inFrame().indexed(StateKind.VERTEX_BOOL, BOOLEAN).needs(SHADERS)),
    /** Sets a float constant of the pixel shader, and from its tail those that follow. */
    SET_PIXEL_FLOAT(70, inFrame().indexed(StateKind.PIXEL_FLOAT, FLOAT).tail().needs(SHADERS)),
    /** Sets an integer constant of the pixel shader. */
    SET_PIXEL_INT(71, inFrame().indexed(StateKind.PIXEL_INT, SIGNED).needs(SHADERS)),
    /** Sets a Boolean constant of the pixel shader. */
    SET_PIXEL_BOOL(72, inFrame().indexed(StateKind.PIXEL_BOOL, BOOLEAN).needs(SHADERS)),
    /** Sets a state of a sampler that only shaders reach. */
    SET_SHADER_SAMPLER_STATE(
            73,
            inFrame()
                    .unitState(StateKind.SHADER_SAMPLER, "sampler", SamplerState.ADDRESSU)
                    .needs(SHADERS)),
    /** Binds a texture to a sampler that only shaders reach. */
    SET_SHADER_TEXTURE(
            74,
            inFrame()
                    .numbers("sampler", "texture", "generation")
                    .needs(SHADERS, command -> command.state().boundStages() > State.STAGES)),
    /** Sets a user clip plane. */
    SET_CLIP_PLANE(75, inFrame().indexed(StateKind.CLIP_PLANE, FLOAT).needs(Capability.CLIP_PLANES)),
    /** Makes a texture of zeros that may be a cube or a volume. */
    CREATE_ANY_TEXTURE(
            76,
            inResource()
                    .texture()
                    .named("shape", Layers.Shape.FLAT)
                    .numbers("depth")
                    .needs(Capability.MORE_TEXTURES, command -> bindsOtherThanBasic(command.state()))),
    /** Binds an image of a surface as a colour target, or with index 4 as the depth target. */
    SET_TARGET(77, inFrame().numbers("index").image().sets(StateKind.TARGET).needs(RENDER_TARGETS)),
    /** Has a sampler read a surface in place of its texture. */
    SET_SAMPLED_SURFACE(
            78,
            inFrame()
                    .numbers("sampler")
                    .surface()
                    .sets(StateKind.SAMPLED_SURFACE)
                    .needs(RENDER_TARGETS)),
    /** Copies, stretches or resolves a rectangle of one image into another. */
    COPY_SURFACE(
            79,
            inFrame()
                    .named("filter", TextureFilter.POINT)
                    .area("source")
                    .area("target")
                    .calls(Copy.class, Rule.SURFACE_COPY)
                    .needs(RENDER_TARGETS)),
    /** Fills a surface from the texture of stage 0. */
    LOAD_SURFACE(80, inFrame().surface().calls(Load.class, Rule.SURFACE_LOAD).needs(RENDER_TARGETS)),
    /** Begins or ends an occlusion query, or marks an event. */
    QUERY(
            81,
            inFrame()
                    .named("kind", Query.Kind.BEGIN)
                    .numbers("id")
                    .calls(Query.class, Rule.QUERY)
                    .needs(Capability.QUERIES));

    /** The size of the header before each record. */
    public static final int HEADER_BYTES = 8;

    /** The record flag that lets a decoder skip an opcode that it does not know. */
    public static final int OPTIONAL = 1;

    private static final @Nullable Opcode[] BY_ID = new Opcode[256];

    static {
        for (Opcode opcode : values()) {
            BY_ID[opcode.id] = opcode;
        }
    }

    private static final List<Opcode> CALLS =
            Stream.of(values()).filter(opcode -> opcode.callRule() != null).toList();

    private final int id;
    private final OpcodeRow row;
    private final List<RecordField> fields;

    Opcode(int id, OpcodeRow row) {
        row.checkThatItsUseIsKnown(name());
        this.id = id;
        this.row = row;
        this.fields = List.copyOf(row.fields);
    }

    private static boolean bindsOtherThanBasic(State state) {
        for (int sampler = 0; sampler < state.boundStages(); sampler++) {
            Texture texture = state.texture(sampler);
            if (texture != null && !texture.isBasic()) {
                return true;
            }
        }
        return false;
    }

    /** {@return the opcode of a call, which is any command but a draw} */
    public static Opcode ofCall(Command command) {
        for (Opcode opcode : CALLS) {
            if (opcode.isNeededBy(command)) {
                return opcode;
            }
        }
        throw new IllegalArgumentException("no row of Opcode calls " + command);
    }

    /** {@return the opcode with this number, or null} */
    public static @Nullable Opcode find(int id) {
        return id >= 0 && id < BY_ID.length ? BY_ID[id] : null;
    }

    /** {@return the opcode that sets a kind of state} */
    public static Opcode setterOf(StateKind kind) {
        for (Opcode opcode : values()) {
            if (opcode.stateKind() == (kind == StateKind.WORLD ? StateKind.TRANSFORM : kind)) {
                return opcode;
            }
        }
        throw new IllegalArgumentException("no row of Opcode sets " + kind);
    }

    /** {@return the number on the wire} */
    public int id() {
        return id;
    }

    /** {@return the messages that it may be in} */
    public RecordPlace place() {
        return row.place;
    }

    /** {@return the first protocol version that has it; in earlier ones it is unknown} */
    public int since() {
        return row.since;
    }

    /** {@return the fixed fields, in order} */
    public List<RecordField> fields() {
        return fields;
    }

    /** {@return the size of the fixed fields} */
    public int fixedBytes() {
        return row.bytes;
    }

    /** {@return whether data of varying size follows the fixed fields} */
    public boolean hasTail() {
        return row.hasTail;
    }

    /** {@return the state that it sets from a slot's key and words, or null; world matrices count as TRANSFORM} */
    public @Nullable StateKind stateKind() {
        return row.stateKind;
    }

    /** {@return what the peer's HELLO must list before it is sent, or null} */
    public @Nullable Capability capability() {
        return row.capability;
    }

    /** {@return the size of an item if the tail has as many as the first field says, or else 0} */
    public int tailItemBytes() {
        return row.tailItemBytes;
    }

    /** {@return the type of the command whose words the record is, or null if it is no call} */
    public @Nullable Class<? extends Command> callType() {
        return row.commandType;
    }

    /** {@return the rule that says which words of a call are valid, or null if it is no call} */
    public @Nullable Rule callRule() {
        return row.callRule;
    }

    /** {@return whether a command cannot be sent without this record} Only setters, calls and records with a capability tell. */
    public boolean isNeededBy(Command command) {
        StateKind kind = row.stateKind;
        return kind != null
                ? command.state().table(kind).size() > 0
                : row.neededBy != null && row.neededBy.test(command);
    }
}
