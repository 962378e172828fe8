package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.SurfaceImage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The colour, the depth or the stencil of one image, as the versions that make it up now. */
public final class Plane {
    private record Piece(Rect rect, Version version) {}

    final DrawnSurface surface;
    final SurfaceImage image;
    final Rect bounds;

    /** Which of the three it is, as a {@link Clear} flag. */
    final int aspect;

    /** What it starts every frame as. */
    final Version blank;

    /** The passes of the present epoch that have written it, in order. */
    final List<Pass> writers = new ArrayList<>();

    /** Whether it has ever taken content that no pass gave it. */
    boolean exchanged;

    private List<Piece> pieces; // they tile the image, and a list is never changed

    Plane(DrawnSurface surface, SurfaceImage image, int aspect) {
        this.surface = surface;
        this.image = image;
        this.aspect = aspect;
        bounds = image.bounds();
        blank = new Version(this);
        pieces = List.of(new Piece(bounds, blank));
    }

    /** {@return its image in frames} */
    public SurfaceImage image() {
        return image;
    }

    /** {@return a plane that keeps the present content, whatever is drawn later} */
    public Plane snapshot() {
        observe(bounds);
        Plane copy = unheldSnapshot();
        surface.holdings.add(copy);
        return copy;
    }

    /** Returns a snapshot that ends with its frame, and so needs no release. */
    Plane unheldSnapshot() {
        var copy = new Plane(surface, image, aspect);
        copy.pieces = pieces;
        return copy;
    }

    boolean hasContentOf(@Nullable Plane snapshot) {
        return snapshot != null && pieces.equals(snapshot.pieces);
    }

    /** Takes the content of a snapshot of this plane. */
    public void takeContent(Plane snapshot) {
        exchanged = true;
        writers.clear();
        setPieces(snapshot.pieces);
    }

    /** Says that a snapshot is no longer needed. */
    public void release() {
        surface.holdings.remove(this);
    }

    /** Says whether Direct3D lets its surface lose its content between frames, so that a frame can go without it. */
    public void setDispensable(boolean value) {
        surface.dispensable = value;
    }

    /** Returns the versions that show in a rectangle, oldest first. */
    List<Version> versions(Rect rect) {
        List<Version> versions = new ArrayList<>();
        for (Piece piece : pieces) {
            if (!piece.rect().intersect(rect).isEmpty() && !versions.contains(piece.version())) {
                versions.add(piece.version());
            }
        }
        return versions;
    }

    List<Version> versions() {
        return versions(bounds);
    }

    /** Notes that something other than a draw onto it reads a rectangle. */
    void observe(Rect rect) {
        for (Version version : aspect == Clear.TARGET ? versions(rect) : List.<Version>of()) {
            Pass pass = version.pass();
            if (pass != null) {
                pass.observed = true;
            }
        }
    }

    void noteWriter(Pass pass) {
        if (writers.isEmpty()) {
            surface.holdings.clearAtNextEpoch(writers);
        }
        if (writers.isEmpty() || !writers.getLast().equals(pass)) {
            writers.add(pass);
        }
    }

    int pieces() {
        return pieces.size();
    }

    /** Returns whether a pass was the last to write all of a rectangle. */
    boolean isWrittenBy(Pass pass, Rect rect) {
        for (Piece piece : pieces) {
            if (piece.version().order != pass.order
                    && !piece.rect().intersect(rect).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    void write(Version version) {
        List<Piece> next = new ArrayList<>();
        for (Piece piece : version.rect.equals(bounds) ? List.<Piece>of() : pieces) {
            Rect all = piece.rect();
            Rect hole = all.intersect(version.rect);
            if (hole.isEmpty()) {
                next.add(piece);
                continue;
            }
            for (Rect rest : List.of(
                    new Rect(all.left(), all.top(), all.right(), hole.top()),
                    new Rect(all.left(), hole.top(), hole.left(), hole.bottom()),
                    new Rect(hole.right(), hole.top(), all.right(), hole.bottom()),
                    new Rect(all.left(), hole.bottom(), all.right(), all.bottom()))) {
                if (!rest.isEmpty()) {
                    next.add(new Piece(rest, piece.version()));
                }
            }
        }
        next.add(new Piece(version.rect, version));
        setPieces(next);
    }

    /** Returns a rectangle of its image, from the texels of all faces of its level. */
    Blob crop(Blob texels, Rect rect) {
        int size = texelBytes();
        int row = rect.width() * size;
        if (row * rect.height() == texels.size()) {
            return texels;
        }
        int top = image.face() * image.height() + rect.top();
        byte[] part = new byte[row * rect.height()];
        for (int y = 0; y < rect.height(); y++) {
            int start = ((top + y) * image.width() + rect.left()) * size;
            System.arraycopy(texels.backingArray(), start, part, y * row, row);
        }
        return Blob.adopt(part);
    }

    /** Writes a version into the texels of its image, which begin at an offset. Depth and stencil share a texel. */
    void paste(Version version, byte[] texels, int offset) {
        Rect rect = version.rect;
        byte[] part = version.texels().backingArray();
        int size = texelBytes();
        int row = rect.width() * size;
        int run = aspect == Clear.TARGET ? row : Float.BYTES;
        int step = aspect == Clear.TARGET ? row : size;
        for (int y = 0; y < rect.height(); y++) {
            int start = offset + ((rect.top() + y) * image.width() + rect.left()) * size;
            for (int at = aspect == Clear.STENCIL ? Float.BYTES : 0; at < row; at += step) {
                System.arraycopy(part, y * row + at, texels, start + at, run);
            }
        }
    }

    private int texelBytes() {
        return image.surface().format().content().blockBytes();
    }

    private void setPieces(List<Piece> next) {
        pieces = next;
        surface.changed();
        surface.holdings.add(this);
    }
}
