package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One image of a {@link MipChain}, in memory until the device takes it over. */
public final class Level implements Image {
    private static final int PITCH_ALIGNMENT = 4;
    private static final Set<Format> GDI_FORMATS =
            Set.of(Format.A8R8G8B8, Format.X8R8G8B8, Format.R8G8B8, Format.R5G6B5, Format.X1R5G5B5, Format.A1R5G5B5);

    private final MipChain texture;
    private final Format format;
    private final int width;
    private final int height;
    private final int pitch;
    private int start; // in the texture's memory
    private @Nullable TargetImage target;
    private TargetImage.@Nullable Download awaited;
    private @Nullable TextureVersions versions;
    private int generation;
    private @Nullable OpenRect lock;
    private @Nullable DepthLock depthLock;

    Level(MipChain texture, Format format, int width, int height) {
        this.texture = texture;
        this.format = format;
        this.width = width;
        this.height = height;
        pitch = Math.ceilDiv(rowBytes(width), PITCH_ALIGNMENT) * PITCH_ALIGNMENT;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    public Rect bounds() {
        return new Rect(0, 0, width, height);
    }

    @Override
    public Rect area(@Nullable Rect rect) {
        if (rect == null) {
            return bounds();
        }
        check(!rect.isEmpty() && rect.intersect(bounds()).equals(rect), "the rectangle is empty or leaves the surface");
        return rect;
    }

    @Override
    public boolean isDrawn() {
        return texture.isDrawn();
    }

    @Override
    public int samples() {
        return isDrawn() ? texture.drawn().surface.samples() : 1;
    }

    @Override
    public Format format() {
        return format;
    }

    @Override
    public MipChain container() {
        return texture;
    }

    /** {@return a number that rises with each change} */
    public int generation() {
        return generation;
    }

    @Override
    public boolean isLocked() {
        return lock != null;
    }

    @Override
    public LockedRect lockRect(@Nullable Rect rect, int flags) {
        check(lock == null, "the surface is locked already");
        check(
                texture.isLockable(),
                "in the DEFAULT pool a texture must be DYNAMIC to be locked, and a target lockable");
        var next = new OpenRect(this, rect, flags);
        if ((flags & Lock.NO_DIRTY_UPDATE) != 0) {
            texture.keepResidentCopy();
        }
        depthLock = format.isDepth() ? new DepthLock(this) : null;
        LockedRect view =
                next.open(depthLock != null ? depthLock.lent : target == null ? this : target.lend(next.announces()));
        lock = next;
        texture.locked(1);
        return view;
    }

    @Override
    public void unlockRect() {
        OpenRect open = lock;
        if (open == null) {
            check(texture.isTexture(), "the surface is not locked");
            return;
        }
        lock = null;
        texture.locked(-1);
        open.close();
        if (depthLock != null) {
            depthLock.close();
            depthLock = null;
        } else if (target != null) {
            target.takeBack();
        } else {
            texture.writtenFrom(this, open.dirtied());
        }
    }

    @Override
    public LockedRect getDc() {
        check(GDI_FORMATS.contains(format), "GDI cannot draw in this format");
        check(texture.images().noneMatch(Level::isLocked), "a surface of the texture is locked");
        return lockRect(null, 0);
    }

    @Override
    public void releaseDc() {
        check(lock != null, "the surface has no device context");
        unlockRect();
    }

    @Override
    public void copy(Image image, @Nullable Rect rect, int x, int y) {
        var source = (Level) image;
        check(source.format == format, "the surfaces differ in format");
        check(lock == null && source.lock == null, "a surface is locked");
        Rect from = source.wholeBlocks(rect);
        wholeBlocks(new Rect(x, y, x + from.width(), y + from.height()));
        copyBlocks(source, from, x, y);
    }

    /** Copies the blocks of a rectangle whose corner is a block's, from an image whose blocks have the same size. */
    void copyBlocks(Level source, Rect from, int x, int y) {
        if (format.isYuv()) {
            source.yuv().copy(source.memory(), from, yuv(), memory(), x, y);
        }
        if (format.hasHiddenBlocks()) { // no rectangle of these bytes is one of texels
            System.arraycopy(source.memory(), source.start, memory(), start, Math.min(bytes(), source.bytes()));
        }
        int rows = format.isYuv() || format.hasHiddenBlocks() ? 0 : format.blocks(from.height());
        for (int i = 0; i < rows; i++) {
            int row = y > from.top() ? rows - 1 - i : i; // safe where the two overlap
            int first = source.offset(from.left(), from.top()) + row * source.pitch;
            System.arraycopy(source.memory(), first, memory(), offset(x, y) + row * pitch, rowBytes(from.width()));
        }
        changed(new Rect(x, y, x + from.width(), y + from.height()));
    }

    @Override
    public void fill(@Nullable Rect rect, int texel) {
        checkTexelsOpen();
        fill(
                area(rect),
                ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(texel)
                        .array());
    }

    /** Sets a rectangle to a texel, given as at least its bytes. */
    private void fill(Rect area, byte[] texel) {
        int first = offset(area.left(), area.top());
        for (int x = 0; x < area.width(); x++) {
            System.arraycopy(texel, 0, memory(), first + rowBytes(x), format.blockBytes());
        }
        for (int row = 1; row < area.height(); row++) {
            System.arraycopy(memory(), first, memory(), first + row * pitch, rowBytes(area.width()));
        }
        changed(area);
    }

    @Override
    public int[] read(Rect rect) {
        Rect area = area(rect);
        checkPlain();
        int[] texels = new int[area.width() * area.height()];
        for (int y = area.top(), at = 0; y < area.bottom(); y++) {
            for (int x = area.left(); x < area.right(); x++) {
                texels[at++] = get(x, y);
            }
        }
        return texels;
    }

    @Override
    public void write(Rect rect, int[] texels) {
        Rect area = area(rect);
        checkTexelsOpen();
        check(texels.length == area.width() * area.height(), "the texels do not fill the rectangle");
        for (int y = area.top(), at = 0; y < area.bottom(); y++) {
            for (int x = area.left(); x < area.right(); x++) {
                put(x, y, texels[at++]);
            }
        }
        changed(area);
    }

    /** Returns the content in rows without padding. */
    Blob packed() {
        int row = rowBytes(width);
        if (row == pitch) {
            return Blob.copyOf(memory(), start, bytes());
        }
        byte[] copy = new byte[row * height];
        for (int y = 0; y < height; y++) {
            System.arraycopy(memory(), offset(0, y), copy, y * row, row);
        }
        return Blob.adopt(copy);
    }

    /** Returns the content of an image of hidden blocks as A8R8G8B8. */
    Blob decodeBlocks() {
        return HiddenBlocks.decode(format, memory(), start, width, height);
    }

    /** Returns it, or a copy in another format. */
    Level as(Format other) {
        return Conversion.to(other, this);
    }

    /** Returns the colour of a texel that is neither compressed nor an index. */
    int argb(int x, int y) {
        if (format.hasChannels()) {
            return format.toArgb(get(x, y));
        }
        return format.isYuv() ? yuv().argb(memory(), x, y) : format.layout().readArgb(memory(), offset(x, y));
    }

    /** Sets a rectangle to the nearest that the format has to a colour. */
    void fillWithColor(Rect area, int argb) {
        if (format.isYuv()) {
            yuv().fill(memory(), area, argb);
            changed(area);
        } else {
            fill(area, format.encode(argb));
        }
    }

    private Yuv yuv() {
        return new Yuv(format, start, pitch, height);
    }

    /** Replaces the content by rows without padding. */
    void unpack(Blob rows) {
        int row = rowBytes(width);
        for (int y = 0; y < height; y++) {
            System.arraycopy(rows.backingArray(), y * row, memory(), offset(0, y), row);
        }
        changed(bounds());
    }

    /** Returns the content as a texture of one level. */
    Texture version(Palette palette) {
        if (texture.images().count() == 1) {
            return texture.version(palette);
        }
        versions = versions == null ? new TextureVersions() : versions;
        Texture current = versions.ifCurrent(format, generation, palette, null);
        return current != null
                ? current
                : versions.take(List.of(List.of(this)), Layers.FLAT, generation, palette, null);
    }

    /** Has its corner filled from a render target, but not before it is used. */
    void fillLater(TargetImage.Download download) {
        check(lock == null, "the surface is locked");
        if (awaited != null && download.bounds().intersect(awaited.bounds()).equals(awaited.bounds())) {
            awaited.release();
        } else if (awaited != null) {
            memory();
        }
        awaited = download;
        changed(download.bounds());
    }

    /** Hands its content to the device. */
    void drawInto(TargetImage owner) {
        release();
        awaited = null;
        target = owner;
    }

    void release() {
        if (awaited != null) {
            awaited.release();
        }
    }

    TargetImage target() {
        return Objects.requireNonNull(target);
    }

    boolean isRenderTarget() {
        return (texture.usage() & Usage.RENDERTARGET) != 0;
    }

    int bytes() {
        return pitch * (format.hasHiddenBlocks() ? HiddenBlocks.rows(height) : Yuv.rows(format, format.blocks(height)));
    }

    int get(int x, int y) {
        int size = format.blockBytes();
        int texel = 0;
        byte[] texels = memory();
        for (int i = 0, at = start + y * pitch + x * size; i < size; i++) {
            texel |= (texels[at + i] & 0xFF) << (Byte.SIZE * i);
        }
        return texel;
    }

    private void put(int x, int y, int texel) {
        int size = format.blockBytes();
        byte[] texels = memory();
        for (int i = 0, at = start + y * pitch + x * size; i < size; i++) {
            texels[at + i] = (byte) (texel >>> (Byte.SIZE * i));
        }
    }

    /** Returns the memory from a rectangle's corner to the end of the texture, with the limit at its last texel. */
    LockedRect view(Rect area) {
        int first = offset(area.left(), area.top());
        int size = (format.blocks(area.height()) - 1) * pitch + rowBytes(area.width());
        ByteBuffer view = ByteBuffer.wrap(memory())
                .position(first)
                .slice()
                .limit(format.isYuv() || format.hasHiddenBlocks() ? start + bytes() - first : size);
        return new LockedRect(view.order(ByteOrder.LITTLE_ENDIAN), pitch);
    }

    /** Returns the least rectangle of whole blocks that holds another, whose corner is not negative. */
    Rect blocksAround(Rect rect) {
        int edge = format.blockEdge();
        Rect inside = rect.intersect(bounds());
        return bounds().intersect(new Rect(
                inside.left() / edge * edge,
                inside.top() / edge * edge,
                format.blocks(inside.right()) * edge,
                format.blocks(inside.bottom()) * edge));
    }

    /** Takes its place in the texture's memory, and returns where the next image may start. */
    int placeAt(int offset) {
        start = offset;
        return start + bytes();
    }

    int start() {
        return start;
    }

    /** Notes that its bytes may have changed. */
    void touch() {
        generation++;
    }

    /** Returns the memory of its texture, once a copy that it waits for has arrived. */
    byte[] memory() {
        check(target == null && !isDrawn(), "the device owns the content of this surface");
        byte[] bytes = texture.memory();
        if (awaited != null) {
            Level texels = awaited.texels(format);
            awaited.release();
            awaited = null;
            for (int y = 0; y < texels.height; y++) {
                System.arraycopy(texels.memory(), texels.offset(0, y), bytes, offset(0, y), rowBytes(texels.width));
            }
        }
        return bytes;
    }

    private void checkTexelsOpen() {
        check(lock == null, "the surface is locked");
        checkPlain();
    }

    private void checkPlain() {
        if (!format.isPlain()) {
            throw D3dException.unsupported("reading or writing single texels of " + format);
        }
    }

    private void changed(Rect area) {
        touch();
        texture.changed(this, area);
    }

    /** Returns a rectangle of whole blocks, cut to the surface. Programs name all of a block that overhangs it. */
    Rect wholeBlocks(@Nullable Rect rect) {
        int edge = format.blockEdge();
        boolean inBlocks = rect != null
                && rect.right() <= format.blocks(width) * edge
                && rect.bottom() <= format.blocks(height) * edge;
        Rect area = area(
                rect != null && inBlocks
                        ? new Rect(
                                rect.left(), rect.top(), Math.min(rect.right(), width), Math.min(rect.bottom(), height))
                        : rect);
        check(blocksAround(area).equals(area), "a rectangle of a compressed surface must be whole blocks");
        return area;
    }

    private int rowBytes(int texels) {
        return format.blocks(texels) * format.blockBytes();
    }

    int offset(int x, int y) {
        return start + y / format.blockEdge() * pitch + rowBytes(x);
    }
}
