package io.github.w3cs.frame;

import io.github.w3cs.d3d.TransformState;
import java.util.EnumSet;
import java.util.List;

/**
 * The families of small device state. Each is a set of numbered slots of equally many 32-bit words, so codecs and tools
 * handle all of them with one piece of code.
 */
public enum StateKind {
    /** Render states, by id. */
    RENDER(1, 0, 256, 1),
    /** Texture stage states, by stage and id. */
    STAGE(State.STAGES, 0, 33, 1),
    /** Sampler states, by sampler and id. */
    SAMPLER(State.STAGES, 0, 16, 1),
    /** The view, projection and texture matrices, by {@link TransformState} number. */
    TRANSFORM(1, 0, TransformState.WORLD, 16),
    /** The world matrices, by {@link TransformState} number. They stand apart because most draws change them. */
    WORLD(1, TransformState.WORLD, TransformState.COUNT - TransformState.WORLD, 16),
    /** The {@link Material}. */
    MATERIAL(1, 0, 1, 17),
    /** Each {@link Light}, by index. */
    LIGHT(1, 0, State.LIGHTS, 26),
    /** Whether each light is on, by index. */
    LIGHT_ENABLE(1, 0, State.LIGHTS, 1),
    /** The {@link Viewport}. */
    VIEWPORT(1, 0, 1, 6),
    /** The scissor {@link Rect}. */
    SCISSOR(1, 0, 1, 4),
    /** The vertex shader's {@code c#}. */
    VERTEX_FLOAT(1, 0, 256, 4),
    /** The vertex shader's {@code i#}. */
    VERTEX_INT(1, 0, 16, 4),
    /** The vertex shader's {@code b#}. */
    VERTEX_BOOL(1, 0, 16, 1),
    /** The pixel shader's {@code c#}. */
    PIXEL_FLOAT(1, 0, 224, 4),
    /** The pixel shader's {@code i#}. */
    PIXEL_INT(1, 0, 16, 4),
    /** The pixel shader's {@code b#}. */
    PIXEL_BOOL(1, 0, 16, 1),
    /** States of the samplers that only shaders reach, by sampler less {@link State#STAGES} and id. */
    SHADER_SAMPLER(State.SAMPLERS - State.STAGES, 0, 16, 1),
    /** The user clip planes, by index. */
    CLIP_PLANE(1, 0, 6, 4),
    /** The {@link Targets}: a {@link SurfaceImage} for each colour by index, and then one for depth. */
    TARGET(1, 0, Targets.MAX_COLORS + 1, 9),
    /** The {@link Surface} that each sampler reads in place of a texture. */
    SAMPLED_SURFACE(1, 0, State.SAMPLERS, 7);

    /** The kinds that every peer has. The others need a capability. */
    public static final List<StateKind> BASIC = List.copyOf(EnumSet.range(RENDER, SCISSOR));

    private final int units;
    private final int firstId;
    private final int ids;
    private final int words;

    StateKind(int units, int firstId, int ids, int words) {
        this.units = units;
        this.firstId = firstId;
        this.ids = ids;
        this.words = words;
    }

    /** {@return the kind that holds a {@link TransformState} number} */
    public static StateKind ofTransform(int id) {
        return id >= TransformState.WORLD ? WORLD : TRANSFORM;
    }

    /** {@return the number of words in a slot} */
    public int words() {
        return words;
    }

    /** {@return the number of slots} */
    public int slots() {
        return units * ids;
    }

    /** {@return how many words name a slot in Direct3D and on the wire: a unit and an id, an id, or none} */
    public int keyWords() {
        return (units > 1 ? 1 : 0) + (ids > 1 ? 1 : 0);
    }

    /** {@return whether a slot starts with a {@link Surface}; a setter unsets such a slot by a format of 0} */
    public boolean holdsSurfaces() {
        return this == TARGET || this == SAMPLED_SURFACE;
    }

    /** {@return whether there is such a slot; where a kind has no units or no ids, they are 0} */
    public boolean has(int unit, int id) {
        return unit >= 0 && unit < units && id >= firstId && id < firstId + ids;
    }

    /** {@return the slot of an id of a stage or sampler} */
    public int slot(int unit, int id) {
        if (!has(unit, id)) {
            throw new IllegalArgumentException(
                    "there is no " + this + " state " + (units > 1 ? unit + ":" : "") + (id & 0xFFFFFFFFL));
        }
        return unit * ids + id - firstId;
    }

    /** {@return the stage or sampler of a slot} */
    public int unit(int slot) {
        return slot / ids;
    }

    /** {@return the Direct3D id of a slot} */
    public int id(int slot) {
        return slot % ids + firstId;
    }

    @SuppressWarnings("EnumOrdinal") // tables are kept in arrays, where an EnumMap would cost an object a draw
    int index() {
        return ordinal();
    }
}
