package io.github.w3cs.tck.rules;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Resources;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 8.5 to 8.7: draws and their slices. */
interface DrawRules extends Suite {
    /** Where {@link Sketch#draw} puts each record, counted from the end. */
    int STREAM_SOURCE = -2;

    int FVF = -3;
    int INDICES = -4;

    @Property
    default void rule_8_5_anyPrimitiveLayoutAndIndexFormatIsDrawn(@ForAll Dice dice) {
        Script script = Script.open(dice);
        verify(script.shows(script.frame().draw(Meshes.any(dice)).anything().draw(Meshes.indexed(dice))));
    }

    @Property
    default void rule_8_5_settersAreCheckedOnlyAtTheDraw(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame()
                .add(
                        RawRecord.of(Opcode.SET_FVF, 0),
                        RawRecord.of(Opcode.SET_STREAM_SOURCE, 0, 77, dice.word(), dice.word(), 0),
                        RawRecord.of(Opcode.SET_INDICES, 78, dice.word()));
        frame.clear().draw(Meshes.any(dice));
        frame.records()
                .add(
                        frame.records().size() - 1,
                        RawRecord.of(Opcode.SET_STREAM_SOURCE, dice.between(1, 7), 0, 0, 0, 1));
        verify(script.shows(frame));
    }

    @Property
    default void rule_8_5_unknownFvfBitsAreKept(@ForAll Dice dice) {
        Script script = Script.open(dice);
        VertexLayout layout =
                VertexLayout.of(Fvf.XYZ | dice.among(1, 0x2000, Fvf.LASTBETA_UBYTE4, 0xFFFF0000), dice.among(12, 1024));
        verify(script.shows(script.frame().draw(Meshes.points(layout, Meshes.floats(dice, layout, 1)))));
    }

    @Property
    default void rule_8_5_oneBlobServesDrawsOfDifferentShapes(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Blob vertices = Blob.adopt(dice.bytes(48));
        Blob indices = Blob.adopt(new Bytes().u32(1, 0).toArray());
        Sketch frame = script.frame().add(Blobs.raw(1, vertices), Blobs.raw(2, indices));
        for (IndexFormat format : dice.shuffled(List.of(IndexFormat.values()))) {
            VertexLayout layout = VertexLayout.of(dice.among(Fvf.XYZ, Fvf.XYZRHW), dice.among(16, 24));
            frame.draw(
                    new Draw(State.DEFAULT, PrimitiveType.LINELIST, layout, vertices, new Indices(format, indices), 0),
                    1,
                    2);
        }
        verify(script.shows(frame));
    }

    @Property
    default void rule_8_5_unknownPrimitiveIsRefused(@ForAll Dice dice) {
        refuses(dice, Meshes.any(dice), -1, draw -> draw.with("primitive", dice.among(0, 7, 0x104)), Rule.DRAW_SETUP);
    }

    @Property
    default void rule_8_5_fvfThatIsNoLayoutIsRefused(@ForAll Dice dice) {
        int fvf = dice.among(0, Fvf.NORMAL, 0x4000, 0x4004, Fvf.XYZ | 9 * Fvf.TEX1);
        refuses(dice, Meshes.point(Blob.adopt(dice.bytes(100))), FVF, set -> set.with("fvf", fvf), Rule.DRAW_SETUP);
    }

    @Property
    default void rule_8_5_strideThatHoldsNoVertexIsRefused(@ForAll Dice dice) {
        VertexLayout layout = VertexLayout.of(Meshes.layout(dice).fvf());
        int stride = dice.among(layout.stride() - 1, 0, VertexLayout.MAX_STRIDE + 1, -4);
        refuses(
                dice,
                Meshes.points(layout, Blob.EMPTY),
                STREAM_SOURCE,
                set -> set.with("stride", stride),
                Rule.DRAW_SETUP);
    }

    @Property
    default void rule_8_5_indexedDrawWithoutALiveIndexBufferIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice)
                .apply(Resources.vertexBuffer(1, 64), Texels.square(dice, 2, 1).create());
        Sketch frame =
                script.frame().draw(Meshes.indexed(dice)).change(INDICES, set -> set.with("buffer", dice.below(4)));
        verify(script.refuses(frame, Rule.DRAW_SETUP));
    }

    @Property
    default void rule_8_6_drawOfNoPrimitivesIsLegal(@ForAll Dice dice) {
        Script script = Script.open(dice);
        PrimitiveType primitive = dice.pick(PrimitiveType.class);
        int elements = (int) primitive.elementCount(0);
        Blob vertices = Meshes.floats(dice, Meshes.LIT, elements);
        Indices indices = dice.flip() ? Indices.of(IndexFormat.INDEX16, new int[elements]) : null;
        verify(script.shows(script.frame().draw(new Draw(State.DEFAULT, primitive, Meshes.LIT, vertices, indices, 0))));
    }

    @Property
    default void rule_8_6_primitiveCountThatMissesTheSliceIsRefused(@ForAll Dice dice) {
        int step = dice.among(1, -1, 1 << 31, 1 << 30);
        refuses(dice, Meshes.any(dice), -1, draw -> draw.plus("primitiveCount", step), Rule.DRAW_SLICE);
    }

    @Property
    default void rule_8_6_vertexCountThatMissesTheSliceIsRefused(@ForAll Dice dice) {
        refuses(
                dice,
                Meshes.indexed(dice),
                -1,
                draw -> draw.plus("numVertices", dice.among(1, 1 << 30)),
                Rule.DRAW_SLICE);
    }

    @Property
    default void rule_8_6_sliceAByteLongOrShortIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Draw mesh = Meshes.any(dice);
        Sketch frame = script.frame()
                .draw(mesh)
                .change(
                        mesh.indices() != null && dice.flip() ? 2 : 1,
                        blob -> Blobs.raw(
                                blob.get("id"), Blob.adopt(new byte[blob.get("byteSize") + dice.among(1, -1)])));
        verify(script.refuses(frame, Rule.DRAW_SLICE));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_8_6_blobIdZeroReadsTheBuffersAsOfTheFrame(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        Sketch frame = fromBuffers(dice, script, Meshes.any(dice));
        Parcel overtaken = frame.seal();
        script.apply(Resources.updateBuffer(1, 0, Blob.adopt(dice.bytes(Meshes.POINT_BYTES))), Resources.destroy(2));
        verify(script.deliver(overtaken, frame.shown()));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_8_6_sliceOutsideItsBufferIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Draw mesh = Meshes.any(dice);
        Sketch frame = fromBuffers(dice, script, mesh);
        String start = mesh.indices() == null ? "startVertex" : dice.flip() ? "baseVertex" : "startIndex";
        if (dice.flip()) {
            frame.change(STREAM_SOURCE, set -> set.plus("offset", dice.among(1, 1 << 31)));
        } else {
            frame.changeLast(draw -> draw.plus(start, dice.among(1, -100, 1 << 30)));
        }
        verify(script.refuses(frame, Rule.DRAW_SLICE));
    }

    @Needs(capabilities = Capability.BUFFER_CONTENT)
    @Property
    default void rule_8_5_blobIdZeroWithoutALiveVertexBufferIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = fromBuffers(dice, script, Meshes.indexed(dice));
        verify(script.refuses(
                frame.change(STREAM_SOURCE, set -> set.with("buffer", dice.among(0, 2, 3))), Rule.DRAW_SETUP));
    }

    @Property
    default void rule_8_7_indexOutsideTheSliceIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        IndexFormat format = dice.pick(IndexFormat.class);
        int[] indices = dice.noise().ints(dice.between(1, 70), 5, 8).toArray();
        Draw mesh = new Draw(
                State.DEFAULT,
                PrimitiveType.POINTLIST,
                Meshes.LIT,
                Meshes.floats(dice, Meshes.LIT, 3),
                Indices.of(format, indices),
                5);
        indices[indices.length - 1 - dice.below(indices.length)] =
                dice.among(8, 4, 0x8005, format == IndexFormat.INDEX16 ? 0xFFFF : 0x80000005);
        Sketch frame = script.frame()
                .add(
                        Blobs.raw(1, mesh.vertices()),
                        Blobs.raw(2, Indices.of(format, indices).blob()));
        verify(script.refuses(frame.draw(mesh, 1, 2), Rule.DRAW_INDEX_RANGE));
    }

    @Property
    default void rule_8_7_indicesAreCheckedAtEachDraw(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Draw mesh = Meshes.indexed(dice);
        Sketch frame = script.frame().draw(mesh);
        frame.add(frame.records().getLast().plus("minVertex", dice.among(mesh.vertexCount(), 1 << 31)));
        verify(script.refuses(frame, Rule.DRAW_INDEX_RANGE));
    }

    /** A frame that draws a mesh from the ends of vertex buffer 1 and index buffer 2. */
    private static Sketch fromBuffers(Dice dice, Script script, Draw mesh) {
        int stride = mesh.layout().stride();
        int offset = dice.among(0, 5);
        int first = dice.below(3);
        fill(script, Resources.vertexBuffer(1, 0), offset + first * stride, mesh.vertices());
        Sketch frame = script.frame()
                .add(
                        RawRecord.of(Opcode.SET_INDICES, 2, 1),
                        RawRecord.of(Opcode.SET_FVF, mesh.layout().fvf()));
        frame.add(RawRecord.of(Opcode.SET_STREAM_SOURCE, 0, 1, 1, offset, stride))
                .drawOnly(mesh, 0, 0);
        Indices indices = mesh.indices();
        if (indices == null) {
            return frame.changeLast(draw -> draw.with("startVertex", first));
        }
        fill(
                script,
                Resources.indexBuffer(2, 0, indices.format()),
                first * indices.format().bytes(),
                indices.blob());
        return frame.changeLast(
                draw -> draw.with("baseVertex", first - mesh.minVertex()).with("startIndex", first));
    }

    private static void fill(Script script, RawRecord create, int start, Blob content) {
        script.apply(
                create.with("byteSize", start + content.size()),
                Resources.updateBuffer(create.get("id"), start, content));
    }

    private void refuses(Dice dice, Draw mesh, int record, UnaryOperator<RawRecord> spoil, Rule rule) {
        Script script = Script.open(dice);
        verify(script.refuses(script.frame().draw(mesh).change(record, spoil), rule));
    }
}
