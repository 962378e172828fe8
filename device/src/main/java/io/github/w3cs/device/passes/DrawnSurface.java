package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A surface of frames, and what its planes hold. */
public final class DrawnSurface {
    /** Those of textures in memory count up from 1. */
    private static final AtomicInteger TEXTURE_IDS = new AtomicInteger();

    private static final int MOST_RECENT_AGE = 2;
    private static final int LEAST_RECENT_CHANGES = 2;

    final Surface surface;

    /** Colour has one for each face of each level in turn. Depth has its own and then that of stencil. */
    final List<Plane> planes = new ArrayList<>();

    /** The number of the last epoch that needed its earlier content as texels. */
    long carriedIn = Long.MIN_VALUE;

    /** Whether a frame goes without its earlier content where that cannot be rendered. */
    boolean dispensable;

    final Holdings holdings;
    private final int textureId = TEXTURE_IDS.decrementAndGet();
    private long changes;
    private long changesSampled;
    private long recentChanges;
    private List<Version> composed = List.of();
    private List<Version> sent = List.of();
    private @Nullable Texture texture;

    DrawnSurface(Holdings holdings, Surface surface) {
        this.holdings = holdings;
        this.surface = surface;
        if (surface.format().isDepth()) {
            planes.add(new Plane(this, surface.image(), Clear.ZBUFFER));
            planes.add(new Plane(this, surface.image(), Clear.STENCIL));
            return;
        }
        for (int level = 0; level < surface.levels(); level++) {
            for (int face = 0; face < faces(); face++) {
                planes.add(new Plane(this, surface.image(face, level), Clear.TARGET));
            }
        }
    }

    /** {@return one image of a colour surface} */
    public Plane plane(int face, int level) {
        return planes.get(level * faces() + face);
    }

    /** {@return a number that rises with each write to a plane} */
    public long changes() {
        return changes;
    }

    /** Says that the program has given it up, so that nothing is rendered to keep its content. */
    public void release() {
        planes.forEach(Plane::release);
    }

    /** Returns the planes of so many of the largest levels. */
    List<Plane> planes(int levels) {
        return planes.subList(0, levels * faces());
    }

    /** Returns the texture that is blank but for some versions, which have been read back. */
    Texture texture(List<Version> versions) {
        if (texture == null || !versions.equals(composed)) {
            List<Blob> levels = IntStream.range(0, surface.levels())
                    .mapToObj(level -> compose(
                            versions.stream()
                                    .filter(version -> version.plane.image.level() == level)
                                    .toList(),
                            surface.image(0, level),
                            faces()))
                    .toList();
            texture = new Texture(
                    textureId, surface.format().content(), surface.width(), surface.height(), surface.layers(), levels);
            composed = versions;
        }
        return texture;
    }

    /** Returns the texels of one image, or of all faces of its level, that are blank but for some versions. */
    static Blob compose(List<Version> versions, SurfaceImage image, int faces) {
        SurfaceFormat format = image.surface().format();
        List<Version> written = versions.stream()
                .filter(version -> !version.isBlank())
                .sorted(Comparator.comparingLong(version -> version.order))
                .toList();
        if (faces == 1
                && !format.isDepth()
                && !written.isEmpty()
                && written.getLast().rect.equals(image.bounds())) {
            return written.getLast().texels();
        }
        int imageBytes = (int) format.content().imageBytes(image.width(), image.height());
        var texels = ByteBuffer.allocate(faces * imageBytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0;
                format.isDepth() && at < imageBytes;
                at += format.content().blockBytes()) {
            texels.putFloat(at, 1);
        }
        for (Version version : written) {
            version.plane.paste(version, texels.array(), faces == 1 ? 0 : version.plane.image.face() * imageBytes);
        }
        return Blob.adopt(texels.array());
    }

    /** Returns whether the last frame that loaded it did so from these versions. */
    boolean wasSent(List<Version> versions) {
        return versions.equals(sent);
    }

    void sent(List<Version> versions) {
        sent = versions;
    }

    /** Returns whether draws keep sampling it a frame or two after it has changed, given that one does now. */
    boolean keepsChanging(Epoch now, List<Version> versions) {
        long age = now.number()
                - versions.stream()
                        .mapToLong(version -> version.epoch.number())
                        .max()
                        .orElse(0);
        recentChanges = age > MOST_RECENT_AGE ? 0 : recentChanges + (changes == changesSampled ? 0 : 1);
        changesSampled = changes;
        return recentChanges >= LEAST_RECENT_CHANGES && !surface.format().isDepth();
    }

    void changed() {
        changes++;
    }

    private int faces() {
        return surface.layers().count(0);
    }
}
