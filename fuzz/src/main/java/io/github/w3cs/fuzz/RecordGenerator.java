package io.github.w3cs.fuzz;

import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.reference.v1.Calls;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes records that make sense together, and damages one now and then. */
final class RecordGenerator {
    private static final int DAMAGE_RATE = 64;
    private static final int VERTEX_BUFFER = 1;
    private static final int INDEX_BUFFER = 2;
    private static final int FIRST_TEXTURE = 3;
    private static final int BUFFER_BYTES = 512;
    private static final List<Opcode> SETTERS = Stream.of(Opcode.values())
            .filter(opcode -> opcode.stateKind() != null && !opcode.stateKind().holdsSurfaces())
            .toList();

    private record Shape(int id, TextureFormat format, int width, int height, int levels) {}

    private final Choices input;
    private final BlobGenerator blobs;
    private final List<Shape> textures = new ArrayList<>();
    private IndexFormat indexFormat = IndexFormat.INDEX16;
    private Payload out = new Payload();
    private int generation;

    RecordGenerator(Choices input) {
        this.input = input;
        this.blobs = new BlobGenerator(input);
    }

    byte[] resources() {
        out = new Payload();
        if (generation++ == 0) {
            createBuffer(VERTEX_BUFFER);
            createBuffer(INDEX_BUFFER);
        }
        for (int i = input.below(6); i > 0; i--) {
            switch (input.below(12)) {
                case 0, 1 -> createTexture();
                case 2, 3, 4 -> updateTexture();
                case 5 -> createBuffer(1 + input.below(2));
                case 6 -> updateBuffer();
                case 7 -> add(Opcode.DESTROY_RESOURCE, FIRST_TEXTURE - 1 + input.below(8));
                case 8 ->
                    add(input.oneOf(List.of(
                            Opcode.RESET_BLOB_CACHE, Opcode.RESOURCE_SNAPSHOT_BEGIN, Opcode.RESOURCE_SNAPSHOT_END)));
                case 9 -> anywhere();
                default -> add(blobs.next());
            }
        }
        return out.toArray();
    }

    byte[] bundle() {
        out = new Payload();
        for (int i = 1 + input.below(3); i > 0; i--) {
            add(blobs.raw());
        }
        if (input.oneIn(16)) {
            anywhere();
        }
        return out.toArray();
    }

    byte[] frame() {
        out = new Payload();
        add(Opcode.FRAME_STATE, 1);
        for (int i = input.below(10); i > 0; i--) {
            switch (input.below(13)) {
                case 12 -> useSurfaces();
                case 0, 1, 2 -> set(input.oneOf(SETTERS));
                case 3 ->
                    add(
                            Opcode.SET_WORLD_TRANSFORM_COMPACT,
                            new Payload().bytes(input.noise(Opcode.SET_WORLD_TRANSFORM_COMPACT.fixedBytes())));
                case 4, 5 ->
                    add(
                            Opcode.SET_TEXTURE,
                            input.below(State.STAGES),
                            textures.isEmpty() ? 0 : input.oneOf(textures).id(),
                            1);
                case 6 -> clear(input.below(3));
                case 7 -> anywhere();
                case 8 -> add(Opcode.FRAME_STATE, 1);
                default -> draw(input.oneIn(3) ? blobs.recent() : add(blobs.next()));
            }
        }
        return out.toArray();
    }

    /** {@return a frame that just defines blobs and draws them} */
    byte[] deltas() {
        out = new Payload().record(Opcode.FRAME_STATE, 1);
        for (int i = input.below(6); i > 0; i--) {
            BlobGenerator.Definition blob = blobs.next();
            out.record(blob.opcode(), input.sometimesDamaged(blob.body().toArray(), 8));
            bind(blob.layout());
            add(
                    Opcode.DRAW_PRIMITIVE,
                    PrimitiveType.POINTLIST.id(),
                    0,
                    blob.content().size() / blob.layout().stride(),
                    blob.id());
        }
        return out.toArray();
    }

    private void clear(int rectangles) {
        Payload body = new Payload().words(rectangles, input.u8(), input.word(), input.word(), 0);
        add(
                rectangles == 0 ? Opcode.CLEAR : Opcode.CLEAR_RECTANGLES,
                body.bytes(input.noise(4 * Integer.BYTES * rectangles)));
    }

    private void useSurfaces() {
        SurfaceGenerator surfaces = new SurfaceGenerator(input);
        switch (input.below(4)) {
            case 0 -> {
                Command command = surfaces.command();
                if (command instanceof Load load) {
                    bindTextureFor(load.surface());
                }
                int[] call = Calls.words(command);
                add(Objects.requireNonNull(Opcode.find(call[0])), Arrays.copyOfRange(call, 1, call.length));
            }
            case 1 -> {
                add(Opcode.QUERY, Query.Kind.BEGIN.id(), 1);
                add(Opcode.QUERY, input.oneOf(List.of(2, 2, 2, 1, 3)), 1);
            }
            default -> {
                State bound = surfaces.bind(State.builder()).build();
                set(bound.table(StateKind.TARGET));
                set(bound.table(StateKind.SAMPLED_SURFACE));
            }
        }
    }

    /** Binds a texture that has the surface's size, if there is one. */
    private void bindTextureFor(Surface surface) {
        textures.stream()
                .filter(shape -> shape.width() == surface.width() && shape.height() == surface.height())
                .findFirst()
                .ifPresent(shape -> add(Opcode.SET_TEXTURE, 0, shape.id(), 1));
    }

    private void set(StateTable table) {
        for (int entry = 0; entry < table.size(); entry++) {
            Payload body = new Payload().words(table.slot(entry));
            for (int word = 0; word < table.kind().words(); word++) {
                body.words(table.word(entry, word));
            }
            add(Opcode.setterOf(table.kind()), body);
        }
    }

    private void anywhere() {
        int side = input.below(4);
        switch (input.below(8)) {
            case 0, 1, 2 -> add(Opcode.SHOW_CURSOR, input.word());
            case 3, 4, 5 ->
                add(
                        Opcode.SET_CURSOR,
                        new Payload()
                                .words(1, 2, side, 2, 4 * side, TextureFormat.A8R8G8B8.id(), 8 * side)
                                .bytes(input.noise(8 * side)));
            case 6 -> out.u8(200).u8(Opcode.OPTIONAL).u16(0).words(side).bytes(input.noise(side));
            default ->
                out.u8(input.below(40)).u8(input.u8()).u16(0).words(4 * side).bytes(input.bytes(4 * side));
        }
    }

    private void createBuffer(int id) {
        indexFormat = id == INDEX_BUFFER ? input.oneOf(List.of(IndexFormat.values())) : indexFormat;
        int kind = id;
        add(
                Opcode.CREATE_BUFFER,
                new Payload().words(id, 1, BUFFER_BYTES, 0, indexFormat.id(), 0).u8(kind));
    }

    private void updateBuffer() {
        int size = input.u8();
        add(
                Opcode.UPDATE_BUFFER,
                new Payload()
                        .words(1 + input.below(2), generation, input.u8(), size)
                        .bytes(input.noise(size)));
    }

    private void createTexture() {
        int width = 1 + input.below(20);
        int height = 1 + input.below(20);
        Shape shape = new Shape(
                FIRST_TEXTURE + input.below(4),
                input.oneOf(TextureFormat.BASIC),
                width,
                height,
                1 + input.below(Texture.maxLevels(width, height)));
        textures.removeIf(old -> old.id() == shape.id());
        textures.add(shape);
        add(
                Opcode.CREATE_TEXTURE,
                shape.id(),
                generation,
                width,
                height,
                shape.levels(),
                0,
                shape.format().id(),
                0);
    }

    private void updateTexture() {
        if (textures.isEmpty()) {
            return;
        }
        Shape shape = input.oneOf(textures);
        TextureFormat format = shape.format();
        int level = input.below(shape.levels());
        int[] columns = span(format, Texture.shrink(shape.width(), level));
        int[] rows = span(format, Texture.shrink(shape.height(), level));
        int padding = input.below(3);
        int pitch = format.rowBytes(columns[1]) + padding;
        byte[] texels = input.noise(pitch * format.blocks(rows[1]) - input.below(padding + 1));
        Payload body = new Payload()
                .words(
                        shape.id(),
                        generation,
                        level,
                        columns[0],
                        rows[0],
                        columns[1],
                        rows[1],
                        pitch,
                        format.id(),
                        texels.length);
        if (input.oneIn(2)) {
            add(
                    Opcode.UPDATE_TEXTURE_BLOB,
                    body.words(add(blobs.raw(BlobGenerator.LAYOUTS.getFirst(), texels))
                            .id()));
        } else {
            add(Opcode.UPDATE_TEXTURE, body.bytes(texels));
        }
    }

    /** {@return the start and length of whole blocks along a side} */
    private int[] span(TextureFormat format, int side) {
        int start = input.oneIn(2) ? input.below(format.blocks(side)) * format.blockEdge() : 0;
        int length = side - start;
        return new int[] {start, input.oneIn(2) ? (1 + input.below(format.blocks(length))) * format.blockEdge() : length
        };
    }

    private void set(Opcode setter) {
        StateKind kind = Objects.requireNonNull(setter.stateKind());
        Payload body = new Payload();
        for (int i = 0; i < kind.keyWords(); i++) {
            body.words(input.below(State.STAGES));
        }
        int slots = setter.hasTail() ? 1 + input.below(3) : 1;
        add(setter, body.words(input.word()).bytes(input.noise(Integer.BYTES * (slots * kind.words() - 1))));
    }

    private void bind(VertexLayout layout) {
        add(Opcode.SET_FVF, layout.fvf());
        add(Opcode.SET_STREAM_SOURCE, 0, VERTEX_BUFFER, 1, input.below(8), layout.stride());
    }

    /** Draws a blob, or without one from the buffers. */
    private void draw(BlobGenerator.@Nullable Definition blob) {
        boolean fromBuffer = blob == null || input.oneIn(8);
        VertexLayout layout = blob == null ? BlobGenerator.LAYOUTS.getFirst() : blob.layout();
        int vertices =
                blob == null || fromBuffer ? input.below(6) : blob.content().size() / layout.stride();
        int id = blob == null || fromBuffer ? 0 : blob.id();
        bind(layout);
        if (vertices == 0 || input.oneIn(2)) {
            add(Opcode.DRAW_PRIMITIVE, PrimitiveType.POINTLIST.id(), input.below(4), vertices, id);
            return;
        }
        PrimitiveType primitive = input.oneOf(List.of(PrimitiveType.values()));
        int count = input.below(4);
        int min = fromBuffer ? 0 : input.u8();
        int[] values = IntStream.range(0, (int) primitive.elementCount(count))
                .map(i -> min + input.below(vertices))
                .toArray();
        int indexId = fromBuffer
                ? 0
                : add(blobs.raw(layout, Indices.of(indexFormat, values).blob().toByteArray()))
                        .id();
        add(Opcode.SET_INDICES, INDEX_BUFFER, 1);
        add(
                Opcode.DRAW_INDEXED_PRIMITIVE,
                primitive.id(),
                input.below(4),
                min,
                vertices,
                input.below(4),
                count,
                id,
                indexId);
    }

    private BlobGenerator.Definition add(BlobGenerator.Definition blob) {
        add(blob.opcode(), blob.body());
        return blob;
    }

    private void add(Opcode opcode, int... words) {
        add(opcode, new Payload().words(words));
    }

    private void add(Opcode opcode, Payload body) {
        out.record(opcode, input.sometimesDamaged(body.toArray(), DAMAGE_RATE));
    }
}
