package io.github.w3cs.cli.profile;

import static io.github.w3cs.inspect.wire.RecordFields.word;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.wire.Opcode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;

/** Sums the blob definitions by encoding, and charges each to the first draw or texture that uses it. */
final class BlobUses {
    private static final int MOST_UNCHARGED = 1 << 18;

    private record Definition(long recordBytes, long contentBytes) {}

    private final Table encodings = new Table(
                    "encodings", "Blobs by encoding", "count", "content", "plain", "headers", "masks", "values")
            .rankedBy("plain");
    private final Table layouts = geometry("layouts", "Geometry by layout");
    private final Table slots = geometry("drawSlots", "Geometry by draw slot");
    private final Table geometryTextures = geometry("geometryTextures", "Geometry by texture");
    private final Table textures =
            new Table("textures", "Texture data", "updates", "bootstrap", "later", "total").rankedBy("total");
    private final Map<Integer, Definition> uncharged = new LinkedHashMap<>();
    private final Map<Integer, String> textureNames = new HashMap<>();
    private final SequencedSet<Integer> derived = new LinkedHashSet<>();
    private boolean bootstrapping = true;
    private int slot;
    private String format = "";
    private int stride;
    private int texture;

    private static Table geometry(String key, String title) {
        return new Table(key, title, "blobs", "content", "plain").rankedBy("plain");
    }

    void startMessage(boolean isFrame) {
        bootstrapping &= !isFrame;
        slot = 0;
    }

    void record(Opcode opcode, Blob payload) {
        switch (opcode) {
            case DEFINE_BLOB, DEFINE_BLOB_XOR, DEFINE_BLOB_XOR_MASK, DEFINE_BLOB_FLOAT16_DELTA ->
                define(opcode, payload);
            case FRAME_STATE -> texture = 0;
            case SET_FVF -> format = Fvf.describe(word(opcode, payload, "fvf"));
            case SET_VERTEX_DECLARATION -> format = "declaration of " + word(opcode, payload, "count") + " elements";
            case SET_STREAM_SOURCE ->
                stride = word(opcode, payload, "stream") == 0 ? word(opcode, payload, "stride") : stride;
            case SET_TEXTURE ->
                texture = word(opcode, payload, "stage") == 0 ? word(opcode, payload, "texture") : texture;
            case DRAW_PRIMITIVE, DRAW_INDEXED_PRIMITIVE -> draw(opcode, payload);
            case CREATE_TEXTURE, CREATE_ANY_TEXTURE -> nameTexture(opcode, payload);
            case DERIVE_TEXTURE -> deriveTexture(opcode, payload);
            case UPDATE_TEXTURE, UPDATE_TEXTURE_DELTA, UPDATE_TEXTURE_BLOB -> updateTexture(opcode, payload);
            default -> {}
        }
    }

    private void define(Opcode opcode, Blob payload) {
        long content = Integer.toUnsignedLong(word(opcode, payload, "byteSize"));
        long words = Math.ceilDiv(content, Integer.BYTES);
        long masks = switch (opcode) {
            case DEFINE_BLOB_XOR_MASK -> Math.ceilDiv(words, 2);
            case DEFINE_BLOB_FLOAT16_DELTA -> Math.ceilDiv(words, 2) + Math.ceilDiv(words, Byte.SIZE);
            default -> 0;
        };
        long bytes = (long) Opcode.HEADER_BYTES + payload.size();
        long headers = (long) Opcode.HEADER_BYTES + opcode.fixedBytes();
        encodings.add(opcode.name(), 1, content, bytes, headers, masks, bytes - headers - masks);
        uncharged.put(word(opcode, payload, "id"), new Definition(bytes, content));
        if (uncharged.size() > MOST_UNCHARGED) {
            uncharged.remove(uncharged.keySet().iterator().next());
        }
    }

    private void draw(Opcode opcode, Blob payload) {
        Definition vertices = uncharged.remove(word(opcode, payload, "vertexBlob"));
        if (vertices != null) {
            charge(format + ", stride " + stride, vertices);
        }
        Definition indices =
                opcode == Opcode.DRAW_PRIMITIVE ? null : uncharged.remove(word(opcode, payload, "indexBlob"));
        if (indices != null) {
            charge("indices", indices);
        }
        slot++;
    }

    private void charge(String layout, Definition blob) {
        long[] amounts = {1, blob.contentBytes, blob.recordBytes};
        layouts.add(layout, amounts);
        slots.add("draw " + slot, amounts);
        geometryTextures.add(textureNames.getOrDefault(texture, "no texture"), amounts);
    }

    private void nameTexture(Opcode opcode, Blob payload) {
        int id = word(opcode, payload, "id");
        String texels = ValueType.of(TextureFormat.DXT1).format(word(opcode, payload, "format"));
        String size = word(opcode, payload, "width") + "x" + word(opcode, payload, "height");
        textureNames.put(id, "texture " + Integer.toUnsignedString(id) + " (" + size + " " + texels + ")");
    }

    /** A version counts for the texture that it descends from, while that is among those named last. */
    private void deriveTexture(Opcode opcode, Blob payload) {
        String name = textureNames.getOrDefault(word(opcode, payload, "base"), "derived textures");
        textureNames.put(word(opcode, payload, "id"), name);
        derived.add(word(opcode, payload, "id"));
        if (derived.size() > MOST_UNCHARGED) {
            textureNames.remove(derived.removeFirst());
        }
        long bytes = (long) Opcode.HEADER_BYTES + payload.size();
        textures.add(name, 1, bootstrapping ? bytes : 0, bootstrapping ? 0 : bytes, bytes);
    }

    private void updateTexture(Opcode opcode, Blob payload) {
        Definition texels =
                opcode != Opcode.UPDATE_TEXTURE_BLOB ? null : uncharged.remove(word(opcode, payload, "blob"));
        long bytes = (long) Opcode.HEADER_BYTES + payload.size() + (texels == null ? 0 : texels.recordBytes);
        String name = textureNames.getOrDefault(word(opcode, payload, "id"), "no texture");
        textures.add(name, 1, bootstrapping ? bytes : 0, bootstrapping ? 0 : bytes, bytes);
    }

    List<Table> tables() {
        return List.of(encodings, layouts, slots, geometryTextures, textures);
    }
}
