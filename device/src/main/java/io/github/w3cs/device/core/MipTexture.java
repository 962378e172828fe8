package io.github.w3cs.device.core;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A texture that a program changes. Each draw takes an immutable copy: the version of that moment. */
public interface MipTexture extends Resource {
    /** {@return whether it was made as a texture, and not to hold a surface that stands alone} */
    boolean isTexture();

    /** {@return the number of levels that the program sees} */
    int levelCount();

    /** {@return whether it is flat, a cube or a volume} */
    Layers layers();

    /** {@return a level of a flat texture} */
    Image level(int level);

    /** {@return one face of a level of a cube, in the order of {@code D3DCUBEMAP_FACES}, or one slice of a volume} */
    Image layer(int level, int layer);

    /** {@return all faces or slices of the level that one of its images belongs to} */
    List<Image> levelOf(Image image);

    /** {@return the size of all levels} */
    long bytes();

    /**
     * Marks a rectangle, or all for null, of the largest level of a face or slice as changed, with what lies under it in
     * the smaller levels. Creation and locks do so too. An update copies only such texels of a SYSTEMMEM texture, and a
     * MANAGED one shows what was written under {@link Lock#NO_DIRTY_UPDATE} only there.
     */
    void addDirtyRect(int layer, @Nullable Rect rect);

    /** {@return the number of levels that are hidden} */
    int getLod();

    /** Hides the levels before this one. It has no effect outside the MANAGED pool. */
    void setLod(int level);

    /** Sets the filter of automatic levels. It is kept for the getter: levels are always the means of their texels. */
    void setAutoGenFilterType(TextureFilter filter);

    /** {@return the filter that was set for automatic levels} */
    TextureFilter getAutoGenFilterType();

    /** Fills each smaller level with the 2x2 means of the one before it. */
    void generateMipSubLevels();
}
