package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A depth surface, which Direct3D lets serve smaller targets too. In a frame all targets of a draw have one size, so
 * there it is a surface for each size, and the common corner is copied from one to the next.
 */
public final class DepthSurface {
    private final Journal journal;
    private final DrawnSurface whole;
    private DrawnSurface current;
    private @Nullable DrawnSurface twin;
    private @Nullable Plane twinned;
    private long twinEpoch;

    /** For depth and for stencil, what the whole surface held before it was last moved, if nothing else has changed it. */
    private final @Nullable Plane[] unmoved = new Plane[2];

    /** What the current surface held after the last move. */
    private final @Nullable Plane[] moved = new Plane[2];

    /** Makes one that is blank. */
    public DepthSurface(Journal journal, Surface surface) {
        this.journal = journal;
        whole = journal.create(surface);
        current = whole;
    }

    /** Takes all the content of another of its description. */
    public void copy(DepthSurface source) {
        source.leaveView();
        leaveView();
        copy(source.whole, whole);
    }

    /** {@return the surface of its own size, with the content moved there} */
    public DrawnSurface whole() {
        leaveView();
        return whole;
    }

    /** {@return another surface with its present depth, which is copied again only after that has changed} */
    public DrawnSurface copyForSampling() {
        Plane depth = whole().planes.getFirst();
        Surface all = whole.surface;
        DrawnSurface target =
                twin != null ? twin : journal.create(new Surface(-all.id(), all.format(), all.width(), all.height()));
        if (!depth.hasContentOf(twinned) || twinEpoch != journal.epoch().number()) {
            copy(whole, target);
            twinned = depth.unheldSnapshot();
            twinEpoch = journal.epoch().number();
            target.release(); // the next frame copies it again, so nothing is rendered to keep it
        }
        twin = target;
        return target;
    }

    /** {@return the depth and stencil of each pixel, as two floats} */
    public Blob read() {
        return journal.read(whole().planes.getFirst());
    }

    /** Replaces the depth and stencil of each pixel by two floats. */
    public void load(Blob floats) {
        Surface all = whole().surface;
        var load = new Load(
                all, new Texture(all.id(), all.format().content(), all.width(), all.height(), List.of(floats)));
        Pass pass = journal.beginPass();
        pass.commands.add(load);
        whole.planes.forEach(plane -> pass.overwrite(plane, plane.bounds, null));
    }

    /** Says that the program has given it up. */
    public void release() {
        whole.release();
        current.release();
    }

    /** Returns the surface that holds the content, if that fits a colour target. */
    @Nullable
    DrawnSurface ifFits(SurfaceImage color) {
        return fits(current.surface, color) ? current : null;
    }

    /** Moves the content to a surface that fits a colour target, and returns that. */
    DrawnSurface fit(SurfaceImage color) {
        if (!fits(current.surface, color)) {
            leaveView();
        }
        if (!fits(current.surface, color)) {
            Surface all = whole.surface;
            DrawnSurface view = journal.create(new Surface(
                    all.isBack() ? Painter.BACK_DEPTH_VIEW : all.id(),
                    all.format(),
                    color.width(),
                    color.height(),
                    Layers.FLAT,
                    1,
                    color.surface().samples()));
            forgetWhatChanged();
            Arrays.setAll(
                    unmoved,
                    i -> unmoved[i] != null ? unmoved[i] : whole.planes.get(i).unheldSnapshot());
            moveTo(view);
            journal.beforeFrameEnds(this);
        }
        return current;
    }

    /**
     * Takes back the moves of what they only passed on. Otherwise a stencil that is never cleared would depend on the
     * moves of every frame so far.
     */
    void endFrame() {
        leaveView();
        forgetWhatChanged();
        for (int i = 0; i < unmoved.length; i++) {
            Plane before = unmoved[i];
            if (before != null) {
                whole.planes.get(i).takeContent(before);
            }
        }
        Arrays.fill(unmoved, null);
        Arrays.fill(moved, null);
    }

    private void leaveView() {
        DrawnSurface view = current;
        if (!view.equals(whole)) {
            forgetWhatChanged();
            moveTo(whole);
            view.release();
        }
    }

    private void moveTo(DrawnSurface next) {
        copy(current, next);
        current = next;
        Arrays.setAll(moved, i -> next.planes.get(i).unheldSnapshot());
    }

    private void forgetWhatChanged() {
        Arrays.setAll(unmoved, i -> current.planes.get(i).hasContentOf(moved[i]) ? unmoved[i] : null);
    }

    /** Depth and stencil each get a pass, so that a use of one does not depend on what the other held. */
    private void copy(DrawnSurface from, DrawnSurface to) {
        if (from.surface.samples() != to.surface.samples()) {
            return; // Direct3D does not define what such a pair shares
        }
        Rect common = from.surface.image().bounds().intersect(to.surface.image().bounds());
        for (int plane = 0; plane < from.planes.size(); plane++) {
            Pass pass = journal.beginPass();
            pass.commands.add(new Copy(from.surface.image(), common, to.surface.image(), common, TextureFilter.POINT));
            pass.read(from.planes.get(plane), common);
            pass.overwrite(to.planes.get(plane), common, null);
        }
    }

    private static boolean fits(Surface depth, SurfaceImage color) {
        return depth.width() == color.width()
                && depth.height() == color.height()
                && depth.samples() == color.surface().samples();
    }
}
