package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.pipeline.Texels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records clears and copies, each as a pass. */
public final class Painter {
    /** The ids from here on are of surfaces that no program has made. The first few fill gaps among targets. */
    static final int SCRATCH_IDS = 1 << 24;

    static final int BACK_DEPTH_VIEW = SCRATCH_IDS + Targets.MAX_COLORS;
    static final int RENAMED_BACK = BACK_DEPTH_VIEW + 1;

    /** The id of what a swap chain's window shows. */
    public static final int WINDOW = RENAMED_BACK + 1;

    /** Added to the index of a render target that does not fit the first. */
    static final int STAND_INS = WINDOW;

    private static final Texture ONE_TEXEL =
            new Texture(0, TextureFormat.A8R8G8B8, 1, 1, List.of(Blob.adopt(new byte[Integer.BYTES])));

    private final Journal journal;
    private final Blits blits = new Blits();

    /** Records in a journal. */
    public Painter(Journal journal) {
        this.journal = journal;
    }

    /** Records a clear of all or a part of its area, which is not empty. */
    public void clear(Attachments attached, Clear clear, Rect area, boolean isWhole) {
        int flags = clear.flags();
        DrawnSurface depth = attached.depth((flags & ~Clear.TARGET) != 0);
        Targets targets = attached.targets();
        Pass pass = journal.beginPass();
        pass.commands.add(
                isWhole && targets == null
                        ? clear
                        : blits.fill(targets, area, flags, clear.color(), clear.depth(), clear.stencil()));
        List<@Nullable Plane> planes = new ArrayList<>(attached.colors);
        planes.addAll(depth == null ? List.of() : depth.planes);
        for (Plane plane : planes) {
            if (plane != null && (flags & plane.aspect) != 0) {
                pass.overwrite(plane, area, fill(plane, area, clear.color(), clear.depth(), clear.stencil())).depth =
                        clear.depth();
            }
        }
    }

    /** Records what a clear does to the depth and stencil in a rectangle, with no colour attached. */
    public void clear(DepthSurface surface, Clear clear, Rect area) {
        for (Plane plane : (clear.flags() & ~Clear.TARGET) == 0 ? List.<Plane>of() : surface.whole().planes) {
            if ((clear.flags() & plane.aspect) != 0) {
                record(plane, area, fill(plane, area, 0, clear.depth(), clear.stencil()));
            }
        }
    }

    /** Fills a rectangle with a colour. */
    public void fill(Plane plane, Rect area, int argb) {
        record(plane, area, fill(plane, area, argb, 1, 0));
    }

    /** Stretches texels of a flat texture of one level over a rectangle. */
    public void upload(Texture texture, Rect from, Plane plane, Rect to, TextureFilter filter) {
        SurfaceFormat format =
                D3dValue.find(SurfaceFormat.values(), texture.format().id());
        List<Command> commands;
        if (format != null && Texels.isWide(texture.format())) {
            // Fixed function would cut the values to the range 0 to 1.
            var scratch = new Surface(SCRATCH_IDS, format, texture.width(), texture.height());
            commands = List.of(new Load(scratch, texture), new Copy(scratch.image(), from, plane.image, to, filter));
        } else {
            commands = List.of(blits.copy(alone(plane), texture, from, to, filter, false));
        }
        record(plane, to, () -> commands);
    }

    /**
     * Stretches a rectangle of one plane over one of another, or of the same.
     *
     * @param opaque whether the source has no alpha to the program, although its surface has
     */
    public void copy(Plane source, Rect from, Plane target, Rect to, TextureFilter filter, boolean opaque) {
        Pass pass = journal.beginPass();
        SurfaceImage image = source.image;
        if (opaque || source.equals(target)) {
            SurfaceFormat format =
                    opaque ? SurfaceFormat.X8R8G8B8 : image.surface().format();
            image = new Surface(SCRATCH_IDS, format, image.width(), image.height()).image();
            pass.commands.add(new Copy(source.image, from, image, from, TextureFilter.POINT));
        }
        pass.commands.add(new Copy(image, from, target.image, to, filter));
        pass.read(source, from);
        pass.overwrite(target, to, null);
    }

    /** Copies the corner that two planes have in common. */
    public void copyCorner(Plane source, Plane target) {
        Rect common = source.bounds.intersect(target.bounds);
        copy(source, common, target, common, TextureFilter.POINT, false);
    }

    /** Passes each pixel of a plane through a pixel shader that reads it from sampler 0. */
    public void shade(Plane plane, Blob shader) {
        Pass pass = journal.beginPass();
        pass.commands.addAll(shade(plane.image, shader, null));
        pass.read(plane, plane.bounds);
        pass.overwrite(plane, plane.bounds, null);
    }

    /** {@return the commands that do the same to an image of bytes, with a table or none on sampler 1} */
    public List<Command> shade(SurfaceImage image, Blob shader, @Nullable Texture table) {
        var source = new Surface(SCRATCH_IDS, image.surface().format(), image.width(), image.height());
        Draw plain = blits.copy(
                image.surface().isBack() ? null : new Targets(List.of(image), null),
                ONE_TEXEL,
                new Rect(0, 0, 1, 1),
                image.bounds(),
                TextureFilter.POINT,
                false);
        return List.of(
                Copy.whole(image, source.image(), TextureFilter.POINT),
                plain.withState(plain.state().toBuilder()
                        .surface(0, source)
                        .texture(1, table)
                        .pixelShader(shader)
                        .build()));
    }

    /** {@return a plane whose content is never used} */
    public Plane blank(Rect size, int samples) {
        return journal.create(new Surface(
                        SCRATCH_IDS, SurfaceFormat.A8R8G8B8, size.width(), size.height(), Layers.FLAT, 1, samples))
                .plane(0, 0);
    }

    /** Makes each smaller level of a surface from the one before. */
    public void generateMips(DrawnSurface surface, TextureFilter filter) {
        for (Copy copy : Copy.mips(surface.surface, filter)) {
            int face = copy.target().face();
            int level = copy.target().level();
            copy(surface.plane(face, level - 1), copy.from(), surface.plane(face, level), copy.to(), filter, false);
        }
    }

    /** Returns a colour surface of an image's size and samples, whose content is never used. */
    static Surface scratch(int index, SurfaceImage like) {
        return new Surface(
                SCRATCH_IDS + index,
                SurfaceFormat.A8R8G8B8,
                like.width(),
                like.height(),
                Layers.FLAT,
                1,
                like.surface().samples());
    }

    /** Records commands that write a rectangle from nothing, so that a later frame can repeat them. */
    public void record(Plane plane, Rect area, Supplier<List<Command>> recipe) {
        Pass pass = journal.beginPass();
        pass.commands.addAll(recipe.get());
        pass.overwrite(plane, area, recipe);
    }

    private Supplier<List<Command>> fill(Plane plane, Rect area, int argb, float depth, int stencil) {
        return () -> List.of(blits.fill(alone(plane), area, plane.aspect, argb, depth, stencil));
    }

    /** Returns targets that name no other surface of the program. */
    private static @Nullable Targets alone(Plane plane) {
        SurfaceImage image = plane.image;
        if (image.surface().isBack()) {
            return null;
        }
        return plane.aspect == Clear.TARGET
                ? new Targets(List.of(image), null)
                : Targets.of(scratch(0, image), image.surface());
    }
}
