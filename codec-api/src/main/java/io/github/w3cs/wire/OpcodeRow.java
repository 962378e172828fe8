package io.github.w3cs.wire;

import static io.github.w3cs.d3d.ValueType.BITS;
import static io.github.w3cs.d3d.ValueType.FLOAT;
import static io.github.w3cs.d3d.ValueType.INTEGER;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.wire.Opcode.Field;
import io.github.w3cs.wire.Opcode.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words that a row of {@link Opcode} is written in. */
final class OpcodeRow {
    final Place place;
    final List<Field> fields = new ArrayList<>();
    int bytes;
    boolean hasTail;
    int since = 1;

    @Nullable
    StateKind stateKind;

    @Nullable
    Capability capability;

    private OpcodeRow(Place place) {
        this.place = place;
    }

    static OpcodeRow inFrame() {
        return new OpcodeRow(Place.FRAME);
    }

    static OpcodeRow inResource() {
        return new OpcodeRow(Place.RESOURCE);
    }

    static OpcodeRow anywhere() {
        return new OpcodeRow(Place.ANY);
    }

    OpcodeRow field(String name, ValueType type, int elementBytes, int count) {
        fields.add(new Field(name, type, elementBytes, count));
        bytes += elementBytes * count;
        return this;
    }

    OpcodeRow words(ValueType type, String... names) {
        for (String name : names) {
            field(name, type, Integer.BYTES, 1);
        }
        return this;
    }

    OpcodeRow numbers(String... names) {
        return words(INTEGER, names);
    }

    OpcodeRow floats(String name, int count) {
        return field(name, FLOAT, Float.BYTES, count);
    }

    OpcodeRow colors(String... names) {
        for (String name : names) {
            floats(name, 4);
        }
        return this;
    }

    OpcodeRow format() {
        return named("format", TextureFormat.A8R8G8B8);
    }

    OpcodeRow primitive() {
        return named("primitive", PrimitiveType.POINTLIST);
    }

    OpcodeRow clear() {
        return numbers("rectangles")
                .words(BITS, "flags", "color")
                .words(FLOAT, "depth")
                .numbers("stencil");
    }

    OpcodeRow blobIdentity() {
        return words(BITS, "id")
                .numbers("byteSize")
                .field("hashA", BITS, Integer.BYTES, 2)
                .field("hashB", BITS, Integer.BYTES, 2);
    }

    OpcodeRow textureRegion() {
        return numbers("id", "generation", "mipLevel", "x", "y", "width", "height", "pitch")
                .format()
                .numbers("byteSize");
    }

    OpcodeRow surface() {
        return numbers("id")
                .named("format", SurfaceFormat.D16)
                .numbers("width", "height")
                .named("shape", Layers.Shape.FLAT)
                .numbers("mipLevels", "samples");
    }

    OpcodeRow image() {
        return surface().numbers("face", "mipLevel");
    }

    /** A rectangle of an image, whose fields are named after its role. */
    OpcodeRow area(String role) {
        for (Field part : new OpcodeRow(place).image().numbers("left", "top", "right", "bottom").fields) {
            words(part.type(), role + "." + part.name());
        }
        return this;
    }

    /** A field that holds a constant of the enumeration that {@code member} belongs to. */
    OpcodeRow named(String name, D3dValue member) {
        return words(ValueType.of(member), name);
    }

    OpcodeRow texture() {
        return numbers("id", "generation", "width", "height", "mipLevels")
                .words(BITS, "usage")
                .format()
                .numbers("pool");
    }

    /** Sets a state of a stage or sampler. */
    OpcodeRow unitState(StateKind kind, String unit, D3dValue member) {
        return numbers(unit).named("state", member).words(BITS, "value").sets(kind);
    }

    /** Sets a numbered slot whose words are all of one type. */
    OpcodeRow indexed(StateKind kind, ValueType type) {
        return numbers("index")
                .field("value", type, Integer.BYTES, kind.words())
                .sets(kind);
    }

    OpcodeRow tail() {
        hasTail = true;
        return this;
    }

    OpcodeRow since(int version) {
        since = version;
        return this;
    }

    OpcodeRow sets(StateKind kind) {
        stateKind = kind;
        return this;
    }

    OpcodeRow needs(Capability needed) {
        capability = needed;
        return this;
    }
}
