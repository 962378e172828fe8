package io.github.w3cs.fast.v1;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.fast.kernel.Kernels;
import io.github.w3cs.fidelity.Budget;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.FrameRole;
import org.jspecify.annotations.Nullable;

/**
 * Gets each draw's vertices and indices to the decoder. Content that is new goes in its frame, as a delta where that is
 * smaller; content that comes back goes to the reliable channel, after which it is free.
 */
final class GeometryWriter {
    private static final int REMEMBERED = 1 << 16;

    private final ReliableBlobs reliable;
    private final Definition definition;
    private final BaseSearch search;
    private final boolean plain;
    private final int[] recentCrcs = new int[REMEMBERED];
    private final Output definitions = new Output();
    private FrameGeometry recovery = new FrameGeometry();
    private FrameGeometry anchor = new FrameGeometry();
    private FrameGeometry own = new FrameGeometry();
    private FrameRole role = FrameRole.RECOVERY;
    private boolean bootstrapping;
    private int spareRecords;
    private int spareBytes;
    private int lastId;

    GeometryWriter(ReliableBlobs reliable, Definition definition, Kernels kernels, EncoderOptions options) {
        this.reliable = reliable;
        this.definition = definition;
        this.search = new BaseSearch(kernels);
        this.plain = options.form() == Form.CAPTURE;
    }

    /** Returns whether a recovery is due, so that no id names two contents between two recoveries. */
    boolean isShortOfIds(int needed) {
        return lastId > Integer.MAX_VALUE - needed;
    }

    /**
     * Starts a frame that has room for so many definitions of so many bytes; the rest go reliably.
     *
     * @param bootstrap whether the reliable cache is empty. All then goes there raw: most of a scene is static, and
     *     only raw blobs can be bundled for a receiver to keep.
     */
    void begin(FrameRole newRole, boolean bootstrap, int records, int bytes) {
        role = newRole;
        bootstrapping = bootstrap;
        spareRecords = records;
        spareBytes = bytes;
        definitions.clear();
        own = new FrameGeometry();
        if (role == FrameRole.RECOVERY) {
            recovery = own;
            lastId = isShortOfIds(records) ? 0 : lastId;
        }
        if (role != FrameRole.DEPENDENT) {
            anchor = own;
        }
    }

    /** Returns the records that define the frame's own blobs. */
    Output definitions() {
        return definitions;
    }

    /** Returns the id of indices or of a shader. */
    int exact(Blob blob) {
        Sent sent = find(blob, null);
        return (sent != null ? sent : send(blob, null, 0)).id();
    }

    int vertices(Draw draw, Budget budget) {
        Leeway leeway = budget.isExact() ? null : Leeway.within(draw.layout(), budget);
        int mesh = meshOf(draw);
        Sent sent = find(draw.vertices(), leeway);
        sent = sent != null ? sent : send(draw.vertices(), leeway, mesh);
        if (!plain) {
            own.addSlot(mesh, sent);
        }
        return sent.id();
    }

    /** Returns a non-zero hash of what stays the same when a mesh moves. A collision costs bytes only. */
    private static int meshOf(Draw draw) {
        Indices indices = draw.indices();
        Texture texture = draw.state().texture(0);
        int mesh = draw.layout().hashCode() * 1_000_003 + draw.vertices().size();
        mesh = mesh * 1_000_003 + (indices == null ? 0 : indices.blob().crc32());
        mesh = mesh * 1_000_003 + (texture == null ? 0 : texture.id());
        return mesh == 0 ? 1 : mesh;
    }

    private @Nullable Sent find(Blob source, @Nullable Leeway leeway) {
        Sent sent = serving(reliable.find(source), leeway);
        sent = sent != null ? sent : serving(own.find(source), leeway);
        if (sent == null && !plain) {
            sent = serving(anchor.find(source), leeway);
            sent = sent != null ? sent : serving(recovery.find(source), leeway);
        }
        return sent;
    }

    private static @Nullable Sent serving(@Nullable Sent sent, @Nullable Leeway leeway) {
        return sent != null && sent.serves(leeway) ? sent : null;
    }

    private Sent send(Blob source, @Nullable Leeway leeway, int mesh) {
        int place = source.crc32() & (REMEMBERED - 1);
        boolean cameBack = recentCrcs[place] == source.crc32();
        recentCrcs[place] = source.crc32();
        boolean deltas = !plain && !bootstrapping && mesh != 0;
        if (!bootstrapping && !cameBack && spareRecords > 0) {
            definition.plan(source, deltas ? findBase(source, mesh) : null, leeway);
            if (definitions.size() + definition.bytes() <= spareBytes) {
                spareRecords--;
                Sent sent = definition.write(definitions, ++lastId);
                own.define(source, sent);
                return sent;
            }
        }
        Sent base =
                deltas ? search.start(source).consider(reliable.newestOf(mesh)).best() : null;
        return reliable.add(source, definition.plan(source, base, leeway), mesh);
    }

    private @Nullable Sent findBase(Blob source, int mesh) {
        int slot = own.slots(mesh).size();
        search.start(source);
        if (role != FrameRole.RECOVERY) {
            search.around((role == FrameRole.ANCHOR ? recovery : anchor).slots(mesh), slot);
        }
        return search.around(own.slots(mesh), slot)
                .consider(reliable.newestOf(mesh))
                .best();
    }
}
