package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One image of a {@link MipChain}, in memory until the device takes it over. */
public final class Level implements Image {
    private static final int PITCH_ALIGNMENT = 4;

    private final MipChain texture;
    private final Format format;
    private final int width;
    private final int height;
    private final int pitch;
    private byte @Nullable [] bytes; // made at the first use
    private @Nullable TargetImage target;
    private TargetImage.@Nullable Download awaited;
    private @Nullable TextureVersions versions;
    private int generation;
    private boolean locked;
    private boolean writing;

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
        return locked;
    }

    @Override
    public LockedRect lockRect(@Nullable Rect rect, int flags) {
        texture.checkLive();
        check(!locked, "the surface is locked already");
        check(
                texture.isLockable(),
                "in the DEFAULT pool a texture must be DYNAMIC to be locked, and a target lockable");
        Rect area = blocksOf(rect);
        writing = texture.writes(flags);
        LockedRect lock = target == null ? view(area) : target.lock(area, writing);
        locked = true;
        return lock;
    }

    @Override
    public void unlockRect() {
        check(locked, "the surface is not locked");
        locked = false;
        if (target != null) {
            target.unlock();
        } else if (writing) {
            changed();
        }
    }

    @Override
    public void copy(Image image, @Nullable Rect rect, int x, int y) {
        var source = (Level) image;
        check(source.format == format, "the surfaces differ in format");
        check(!locked && !source.locked, "a surface is locked");
        Rect from = source.blocksOf(rect);
        blocksOf(new Rect(x, y, x + from.width(), y + from.height()));
        int rows = format.blocks(from.height());
        for (int i = 0; i < rows; i++) {
            int row = y > from.top() ? rows - 1 - i : i; // safe where the two overlap
            int start = source.offset(from.left(), from.top()) + row * source.pitch;
            System.arraycopy(source.memory(), start, memory(), offset(x, y) + row * pitch, rowBytes(from.width()));
        }
        changed();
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
    void fill(Rect area, byte[] texel) {
        int first = offset(area.left(), area.top());
        for (int x = 0; x < area.width(); x++) {
            System.arraycopy(texel, 0, memory(), first + rowBytes(x), format.blockBytes());
        }
        for (int row = 1; row < area.height(); row++) {
            System.arraycopy(memory(), first, memory(), first + row * pitch, rowBytes(area.width()));
        }
        changed();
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
        changed();
    }

    /** Returns the content in rows without padding. */
    Blob packed() {
        int row = rowBytes(width);
        if (row == pitch) {
            return Blob.copyOf(memory());
        }
        byte[] copy = new byte[row * height];
        for (int y = 0; y < height; y++) {
            System.arraycopy(memory(), y * pitch, copy, y * row, row);
        }
        return Blob.adopt(copy);
    }

    /** Returns it, or a copy in another format. */
    Level as(Format other) {
        if (other == format) {
            return this;
        }
        if (!format.hasChannels() || !other.hasChannels()) {
            throw D3dException.unsupported("converting " + format + " to " + other + " in memory");
        }
        int[] texels = read(bounds());
        Arrays.setAll(texels, i -> other.fromArgb(format.toArgb(texels[i])));
        Level copy = MipChain.createSurface(width, height, other, Pool.SYSTEMMEM);
        copy.write(bounds(), texels);
        return copy;
    }

    /** Replaces the content by rows without padding. */
    void unpack(Blob rows) {
        int row = rowBytes(width);
        for (int y = 0; y < height; y++) {
            System.arraycopy(rows.backingArray(), y * row, memory(), y * pitch, row);
        }
        changed();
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
        check(!locked, "the surface is locked");
        if (awaited != null && download.bounds().intersect(awaited.bounds()).equals(awaited.bounds())) {
            awaited.release();
        } else if (awaited != null) {
            memory();
        }
        awaited = download;
        changed();
    }

    /** Hands its content to the device. */
    void drawInto(TargetImage owner) {
        release();
        awaited = null;
        target = owner;
        bytes = null;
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
        return pitch * format.blocks(height);
    }

    int get(int x, int y) {
        int size = format.blockBytes();
        int texel = 0;
        byte[] texels = memory();
        for (int i = 0, at = y * pitch + x * size; i < size; i++) {
            texel |= (texels[at + i] & 0xFF) << (Byte.SIZE * i);
        }
        return texel;
    }

    private void put(int x, int y, int texel) {
        int size = format.blockBytes();
        byte[] texels = memory();
        for (int i = 0, at = y * pitch + x * size; i < size; i++) {
            texels[at + i] = (byte) (texel >>> (Byte.SIZE * i));
        }
    }

    private LockedRect view(Rect area) {
        int size = (format.blocks(area.height()) - 1) * pitch + rowBytes(area.width());
        ByteBuffer view = ByteBuffer.wrap(memory()).slice(offset(area.left(), area.top()), size);
        return new LockedRect((writing ? view : view.asReadOnlyBuffer()).order(ByteOrder.LITTLE_ENDIAN), pitch);
    }

    private byte[] memory() {
        if (bytes == null) {
            check(!isDrawn(), "the device owns the content of this surface");
            bytes = new byte[bytes()];
        }
        if (awaited != null) {
            Level texels = awaited.texels(format);
            awaited.release();
            awaited = null;
            for (int y = 0; y < texels.height; y++) {
                System.arraycopy(texels.memory(), y * texels.pitch, bytes, y * pitch, rowBytes(texels.width));
            }
        }
        return bytes;
    }

    private void checkTexelsOpen() {
        check(!locked, "the surface is locked");
        checkPlain();
    }

    private void checkPlain() {
        if (!format.isPlain()) {
            throw D3dException.unsupported("reading or writing single texels of " + format);
        }
    }

    private void changed() {
        generation++;
        texture.levelChanged();
    }

    private Rect blocksOf(@Nullable Rect rect) {
        Rect area = area(rect);
        int edge = format.blockEdge();
        boolean starts = area.left() % edge == 0 && area.top() % edge == 0;
        boolean ends = (area.right() % edge == 0 || area.right() == width)
                && (area.bottom() % edge == 0 || area.bottom() == height);
        check(starts && ends, "a rectangle of a compressed surface must be whole blocks");
        return area;
    }

    private int rowBytes(int texels) {
        return format.blocks(texels) * format.blockBytes();
    }

    private int offset(int x, int y) {
        return y / format.blockEdge() * pitch + rowBytes(x);
    }
}
