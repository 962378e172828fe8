package io.github.w3cs.wire;

import static io.github.w3cs.d3d.ValueType.BITS;
import static io.github.w3cs.d3d.ValueType.FLOAT;
import static io.github.w3cs.d3d.ValueType.INTEGER;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.StateKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The words that a row of the table of opcodes is written in. */
final class OpcodeRow {
    final RecordPlace place;
    final List<RecordField> fields = new ArrayList<>();
    int bytes;
    boolean hasTail;
    int tailItemBytes;
    int since = 1;

    @Nullable
    StateKind stateKind;

    @Nullable
    Capability capability;

    @Nullable
    Class<? extends Command> commandType;

    @Nullable
    Rule callRule;

    @Nullable
    Predicate<Command> neededBy;

    private OpcodeRow(RecordPlace place) {
        this.place = place;
    }

    static OpcodeRow inFrame() {
        return new OpcodeRow(RecordPlace.FRAME);
    }

    static OpcodeRow inResource() {
        return new OpcodeRow(RecordPlace.RESOURCE);
    }

    static OpcodeRow anywhere() {
        return new OpcodeRow(RecordPlace.ANY);
    }

    OpcodeRow field(String name, ValueType type, int elementBytes, int count) {
        fields.add(new RecordField(name, type, elementBytes, count));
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
        for (RecordField part : new OpcodeRow(place).image().numbers("left", "top", "right", "bottom").fields) {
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

    /** A tail of as many items as the first field says. */
    OpcodeRow countedTail(int itemBytes) {
        tailItemBytes = itemBytes;
        return tail();
    }

    /** The record is the words of any command of a type, and a rule says which words are valid. */
    OpcodeRow calls(Class<? extends Command> type, Rule rule) {
        return calls(type, _ -> true, rule);
    }

    /** The same, for some commands of the type. */
    <C extends Command> OpcodeRow calls(Class<C> type, Predicate<C> which, Rule rule) {
        commandType = type;
        callRule = rule;
        neededBy = command -> type.isInstance(command) && which.test(type.cast(command));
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

    /** For a record that neither sets a kind of state nor is a call: the commands that cannot be sent without it. */
    OpcodeRow needs(Capability needed, Predicate<Command> when) {
        neededBy = when;
        return needs(needed);
    }

    /** Otherwise an encoder would send the record to a peer that lacks it, and list no capability in its HELLO. */
    void checkThatItsUseIsKnown(String name) {
        if (capability != null
                && capability.fallback() != Capability.Fallback.OTHER_RECORDS
                && stateKind == null
                && neededBy == null) {
            throw new IllegalStateException(name + " does not say which frames need it: add sets(kind) or"
                    + " calls(type, rule) to its row, or write needs(capability, command -> ...)");
        }
    }
}
