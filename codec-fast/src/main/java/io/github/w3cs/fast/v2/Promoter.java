package io.github.w3cs.fast.v2;

import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.fast.v1.Holding;
import io.github.w3cs.fast.v2.FrameScript.Definition;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.search.Mesh;
import io.github.w3cs.fast.v2.search.Slices;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.VertexElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks what goes on the reliable channel: things that are dear and will be needed again, which
 * frames would otherwise repeat until one of them is acknowledged. The rest stays disposable, because
 * a lost reliable message holds up every frame behind it.
 */
final class Promoter {
    private static final int NEW_MESH_BYTES = 1024;
    private static final int SMALLEST_ASSET = 256;

    /** New rows of a surface that the receiver mostly has; they code to about a dear repeat. */
    private static final int DEAR_ROWS_BYTES = 8192;

    private static final int DEAR_REPEAT = 1024;
    private static final int DEAR_REPEAT_UNACKNOWLEDGED = 32;

    /** Noise codes to a little more than its own size, so raw bytes may fill only this share of a unit. */
    private static final double SAFE_SHARE = 0.7;

    /** About the most that a definition takes besides its content. */
    private static final int DEFINITION_BYTES = 64;

    /** A mesh, and the bits of the texture coordinates of one of its vertices. */
    private record Surface(Mesh.Key mesh, int firstWord, int lastWord) {}

    private final Draft draft;
    private final Ledger ledger;
    private final Catalog catalog;
    private final Assets assets;
    private final List<Rig> rigs = new ArrayList<>();
    private final Map<Surface, Integer> blobsOfMesh = new HashMap<>();
    private final Map<Content, Integer> blobsOfIndices = new HashMap<>();
    private final Set<Content> seen = new HashSet<>();
    private final Set<Mesh.Key> newMeshes = new HashSet<>();

    /** The geometry that cannot be named, and those of it that are worth sending reliably. */
    private final List<Definition> missing = new ArrayList<>();

    private final List<Definition> lasting = new ArrayList<>();

    Promoter(Draft draft, Ledger ledger, Catalog catalog, Assets assets) {
        this.assets = assets;
        this.draft = draft;
        this.ledger = ledger;
        this.catalog = catalog;
    }

    /** What to define before the frame, unit by unit. Geometry that might not fit the frame goes too. */
    List<List<Definition>> choose(boolean isRecovery, FrameRoom frameRoom, int definitionRoom) {
        for (int command = 0; command < draft.size(); command++) {
            survey(command);
        }
        List<Definition> chosen = new ArrayList<>();
        rigs.forEach(rig -> chosen.add(new Definition(Parts.RIGS, -1, rig, 0)));
        if (isRecovery) {
            storeAssets(chosen);
        }
        if (missingBytes() > SAFE_SHARE * frameRoom.rawBytes(isRecovery)) {
            chosen.addAll(missing);
        } else if (!isRecovery) {
            chosen.addAll(lasting);
        }
        List<List<Definition>> units = new ArrayList<>();
        long filled = 0;
        for (Definition definition : chosen) {
            filled += rawBytes(definition);
            if (units.isEmpty() || filled > SAFE_SHARE * definitionRoom) {
                units.add(new ArrayList<>());
                filled = rawBytes(definition);
            }
            units.get(units.size() - 1).add(definition);
        }
        return units;
    }

    /** The raw size of the geometry that had to be coded, once it is chosen. */
    long missingBytes() {
        return missing.stream().mapToLong(this::rawBytes).sum();
    }

    /** Moves what looks like the game's own assets from the missing geometry to blobs that content packs can hold. */
    private void storeAssets(List<Definition> chosen) {
        List<Definition> rest = new ArrayList<>();
        for (Definition definition : missing) {
            Blob blob = blob(definition);
            int id = blob.size() >= SMALLEST_ASSET && isAsset(definition) ? assets.store(blob) : 0;
            (id == 0 ? rest : chosen).add(new Definition(definition.list(), definition.command(), null, id));
        }
        missing.clear();
        missing.addAll(rest);
    }

    /** A surface that appears in several poses is animated, and would spoil the bundle that it fell in. */
    private boolean isAsset(Definition definition) {
        Draw draw = draft.draw(definition.command());
        Content indices = draft.content(definition.command(), Parts.INDICES);
        Content vertices = draft.content(definition.command(), Parts.VERTICES);
        boolean moves = vertices != null && vertices.budget.movesPosition();
        boolean posed = blobsOfMesh.getOrDefault(surface(catalog.mesh(draw, indices), draw), 0) > 1
                && draw.elementCount() > 2 * draw.vertexCount();
        return definition.list() == Parts.INDICES
                || (!posed && !moves && draw.layout().stride() % Integer.BYTES == 0 && !isNewPose(draw, indices));
    }

    /** A peer that has a mesh's own indices, but not these vertices, has seen it in another pose. */
    private boolean isNewPose(Draw draw, @Nullable Content indices) {
        return indices != null
                && blobsOfIndices.getOrDefault(indices, 0) == 1
                && assets.holding(indices.blob()) == Holding.HELD
                && assets.holding(draw.vertices()) == Holding.LACKING;
    }

    /** Poses keep their texture coordinates. Tiles of terrain share their indices too, but not those. */
    private static Surface surface(Mesh mesh, Draw draw) {
        VertexElement coordinates = draw.layout().elements().stream()
                .filter(element -> element.usage() == DeclUsage.TEXCOORD && element.index() == 0)
                .findFirst()
                .orElse(null);
        if (coordinates == null || draw.vertexCount() == 0) {
            return new Surface(mesh.key, 0, 0);
        }
        int at = draw.vertexCount() / 2 * draw.layout().stride() + coordinates.offset();
        int last = at + coordinates.type().bytes() - Integer.BYTES;
        return new Surface(mesh.key, draw.vertices().intAt(at), draw.vertices().intAt(last));
    }

    private Blob blob(Definition definition) {
        return Objects.requireNonNull(draft.content(definition.command(), definition.list()))
                .blob();
    }

    private void survey(int command) {
        Content vertices = draft.content(command, Parts.VERTICES);
        Content indices = draft.content(command, Parts.INDICES);
        boolean newMesh = false;
        if (vertices != null && isMissing(vertices)) {
            Draw draw = draft.draw(command);
            Mesh mesh = catalog.mesh(draw, indices);
            blobsOfMesh.merge(surface(mesh, draw), 1, Integer::sum);
            if (indices != null) {
                blobsOfIndices.merge(indices, 1, Integer::sum);
            }
            mesh.collectRigs(ledger::canName, rigs);
            newMesh = draw.vertices().size() >= NEW_MESH_BYTES
                    && !draft.continues(command)
                    && !mesh.hasPose(ledger::canName)
                    && newMeshes.add(mesh.key);
            Slices.Overlap overlap = catalog.slices.find(draw, mesh, ledger::canName);
            newMesh = overlap == null
                    ? newMesh
                    : (long) overlap.newRows() * draw.layout().stride() >= DEAR_ROWS_BYTES;
            add(vertices, command, newMesh);
        }
        if (indices != null && isMissing(indices)) {
            add(indices, command, newMesh);
        }
    }

    private boolean isMissing(Content content) {
        return ledger.nameable(content) == null && seen.add(content);
    }

    private void add(Content content, int command, boolean newMesh) {
        Definition definition = new Definition(content.part, command, null, 0);
        missing.add(definition);
        if (newMesh || content.cost >= (ledger.hasAcknowledged() ? DEAR_REPEAT : DEAR_REPEAT_UNACKNOWLEDGED)) {
            lasting.add(definition);
        }
    }

    private long rawBytes(Definition definition) {
        Rig rig = definition.rig();
        if (rig != null) {
            return DEFINITION_BYTES + (long) Integer.BYTES * (rig.twins.length + rig.links());
        }
        return DEFINITION_BYTES
                + (definition.storedAs() == 0 ? (long) blob(definition).size() : 0);
    }
}
