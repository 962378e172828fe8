package io.github.w3cs.device.engine;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.ColorKey;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The images of a texture or surface, and the immutable versions of them that draws take. */
public final class MipChain extends Owned implements MipTexture {
    private static final long MOST_BYTES = 1 << 30;
    private static final int FACE_ALIGNMENT = 16;

    /** What the program made. */
    private enum Kind {
        TEXTURE,
        SURFACE,
        LOCKABLE_SURFACE
    }

    private final List<List<Level>> levels = new ArrayList<>();
    private final Layers layers;
    private final Format format;
    private final Kind kind;
    private final boolean heldByDevice;
    private final TextureVersions plain = new TextureVersions();
    private final TextureVersions keyed = new TextureVersions();
    private final DirtyRegions dirty;
    private final int size;
    private byte @Nullable [] memory; // made at the first use
    private @Nullable ResidentCopy resident;
    private @Nullable Palette palette;
    private @Nullable ColorKey colorKey;
    private @Nullable Drawn drawn;
    private @Nullable Texture unchanged; // the plain version, while no palette or write can have outdated it
    private @Nullable String obstacle;
    private TextureFilter autoGenFilter = TextureFilter.LINEAR;
    private int firstLevel;
    private int locks;
    private boolean uploaded;
    private int generation;
    private int mipsGeneration;

    private MipChain(
            int width,
            int height,
            Layers layers,
            int count,
            int usage,
            Format format,
            Pool pool,
            Kind kind,
            boolean heldByDevice) {
        super(pool, usage);
        this.kind = kind;
        this.heldByDevice = heldByDevice;
        this.layers = layers;
        this.format = format;
        check(width > 0 && height > 0, "a surface cannot be empty");
        int longest = Math.max(Math.max(width, height), layers.depth());
        check(layers.shape() != Layers.Shape.CUBE || width == height, "the faces of a cube are square");
        check(
                format.isDepth() == ((usage & Usage.DEPTHSTENCIL) != 0),
                "depth formats and DEPTHSTENCIL usage go together");
        if (longest > (heldByDevice ? Frame.MAX_SIZE : Limit.TEXTURE_SIZE.defaultValue())
                || (long) width
                                * height
                                * layers.count(0)
                                * Math.max(Integer.BYTES, format.blockBytes() / format.blockEdge())
                        > MOST_BYTES) {
            throw D3dException.unsupported("a surface of " + width + "x" + height + " texels");
        }
        int most = Texture.maxLevels(longest, 1);

        for (int level = 0; level < (count > 0 ? Math.min(count, most) : most); level++) {
            int columns = Texture.shrink(width, level);
            int rows = Texture.shrink(height, level);
            levels.add(Stream.generate(() -> new Level(this, format, columns, rows))
                    .limit(layers.count(level))
                    .toList());
        }
        dirty = new DirtyRegions(level(0).bounds(), layers);
        size = layOut();
    }

    /** Places the images as Windows does, since programs fill them all through the first one's pointer. */
    private int layOut() {
        boolean isCube = layers.shape() == Layers.Shape.CUBE;
        int end = 0;
        for (int face = 0; face < (isCube ? layers.count(0) : 1); face++) {
            end = Math.ceilDiv(end, FACE_ALIGNMENT) * FACE_ALIGNMENT;
            for (List<Level> level : levels) {
                for (Level image : isCube ? level.subList(face, face + 1) : level) {
                    end = image.placeAt(end);
                }
            }
        }
        return end;
    }

    /** {@return a texture of zeros; 0 levels means the whole chain} */
    public static MipChain create(
            int width, int height, Layers layers, int levels, int usage, Format format, Pool pool) {
        boolean automatic = (usage & Usage.AUTOGENMIPMAP) != 0;
        check(
                !automatic || (levels <= 1 && pool != Pool.SYSTEMMEM),
                "AUTOGENMIPMAP needs 0 or 1 levels, on the device");
        int drawnUsage = usage & (Usage.RENDERTARGET | Usage.DEPTHSTENCIL);
        if (drawnUsage != 0) {
            check(
                    pool == Pool.DEFAULT && (usage & Usage.DYNAMIC) == 0,
                    "a texture that is drawn into must be in the DEFAULT pool, and not DYNAMIC");
            check(layers.shape() != Layers.Shape.VOLUME, "a volume cannot be drawn into");
            check(Integer.bitCount(drawnUsage) == 1, "a texture cannot hold both colour and depth");
        }
        if (format.isDepth() && (levels > 1 || automatic || !layers.equals(Layers.FLAT))) {
            throw D3dException.unsupported("a depth texture of several levels or faces");
        }
        // Drivers take the flag as a hint, and keep one level of a format that they cannot filter.
        int count = format.isDepth() ? 1 : !automatic ? levels : drawnUsage != 0 || canFilter(format, layers) ? 0 : 1;
        return new MipChain(width, height, layers, count, usage, format, pool, Kind.TEXTURE, false);
    }

    /** {@return the one level of a texture that can be locked in any pool} */
    public static Level createSurface(int width, int height, Format format, Pool pool) {
        return new MipChain(width, height, Layers.FLAT, 1, 0, format, pool, Kind.LOCKABLE_SURFACE, false).level(0);
    }

    /** Returns the container of a render target or a depth surface, whose format says if it is lockable. */
    static MipChain createTargetSurface(int width, int height, Format format, boolean lockable, boolean ofSwapChain) {
        int usage = format.isDepth() ? Usage.DEPTHSTENCIL : Usage.RENDERTARGET;
        Kind kind = (format.isDepth() ? format.isLockableDepth() : lockable) ? Kind.LOCKABLE_SURFACE : Kind.SURFACE;
        return new MipChain(width, height, Layers.FLAT, 1, usage, format, Pool.DEFAULT, kind, ofSwapChain);
    }

    @Override
    public boolean isTexture() {
        return kind == Kind.TEXTURE;
    }

    @Override
    public boolean isHeldByDevice() {
        return heldByDevice;
    }

    @Override
    public int levelCount() {
        return isAutomatic() ? 1 : levels.size();
    }

    @Override
    public Layers layers() {
        return layers;
    }

    @Override
    public Level level(int level) {
        return layer(level, 0);
    }

    @Override
    public Level layer(int level, int layer) {
        check(level >= 0 && level < levelCount(), "the texture has no such level");
        check(layer >= 0 && layer < layers.count(level), "the level has no such face or slice");
        return levels.get(level).get(layer);
    }

    @Override
    public List<Image> levelOf(Image image) {
        return List.copyOf(levels.stream()
                .filter(level -> level.contains((Level) image))
                .findAny()
                .orElseThrow());
    }

    @Override
    public long bytes() {
        return images().mapToLong(Level::bytes).sum();
    }

    /** {@return a number that rises with each change to any level} */
    public int generation() {
        return generation;
    }

    @Override
    public void setLod(int level) {
        if (pool() == Pool.MANAGED) {
            firstLevel = (int) Math.min(Integer.toUnsignedLong(level), levels.size() - 1);
            levelChanged();
        }
    }

    @Override
    public void setAutoGenFilterType(TextureFilter filter) {
        check(filter != TextureFilter.NONE, "automatic levels need a filter");
        autoGenFilter = filter;
    }

    @Override
    public TextureFilter getAutoGenFilterType() {
        return autoGenFilter;
    }

    @Override
    public int getLod() {
        return firstLevel;
    }

    @Override
    public void addDirtyRect(int layer, @Nullable Rect rect) {
        Level image = layer(0, layer);
        changed(image, image.area(rect));
    }

    /** {@return a texture that can be bound, and says why it cannot be sampled} */
    public static MipChain placeholder(String reason) {
        MipChain texture = create(1, 1, Layers.FLAT, 1, 0, Format.A8R8G8B8, Pool.MANAGED);
        texture.obstacle = reason;
        return texture;
    }

    /** Returns why it cannot be sampled, or null if it can. */
    @Nullable
    String obstacle() {
        return obstacle;
    }

    /** {@return its own palette, or null if it takes the device's} */
    public @Nullable Palette palette() {
        return palette;
    }

    /** Gives it a palette of its own, or none. */
    public void setPalette(@Nullable Palette colors) {
        palette = colors;
    }

    /** {@return the texels that a keyed use leaves out, or null} */
    public @Nullable ColorKey colorKey() {
        return colorKey;
    }

    /** Sets the texels that a keyed use leaves out, or none. */
    public void setColorKey(@Nullable ColorKey key) {
        check(key == null || format.isPlain(), "this format cannot have a colour key");
        colorKey = key;
    }

    @Override
    public void generateMipSubLevels() {
        if (drawn != null) {
            if (isAutomatic()) {
                drawn.refreshMips();
            }
        } else if (canFilter(format, layers)) {
            for (int level = 1; level < levels.size(); level++) {
                for (int face = 0; face < layers.count(level); face++) {
                    BoxFilter.halve(
                            levels.get(level - 1).get(face), levels.get(level).get(face));
                }
            }
        }
        mipsGeneration = generation;
    }

    /** {@return the content as it is now; a palette of its own comes before the one given} */
    public Texture version(Palette shared) {
        if (unchanged != null) {
            return unchanged;
        }
        uploaded = true;
        if (resident != null) {
            return resident.version(shared);
        }
        Texture version = version(plain, shared, null);
        unchanged = format == Format.P8 || locks > 0 ? null : version;
        return version;
    }

    /** {@return the content as it is now, with alpha 0 in the texels of a key} */
    public Texture version(Palette shared, ColorKey key) {
        return version(keyed, shared, key);
    }

    private Texture version(TextureVersions versions, Palette shared, @Nullable ColorKey key) {
        if (locks > 0) { // programs draw with a texture that they never unlock
            images().forEach(Level::touch);
            levelChanged();
        }
        if (mipsGeneration != generation && isAutomatic()) {
            generateMipSubLevels();
        }
        Palette colors = palette == null ? shared : palette;
        Texture current = versions.ifCurrent(format, generation, colors, key);
        if (current != null) {
            return current;
        }
        var shown = new Layers(layers.shape(), Texture.shrink(layers.depth(), firstLevel));
        return versions.take(levels.subList(firstLevel, levels.size()), shown, generation, colors, key);
    }

    boolean isLockable() {
        return isTexture()
                ? pool() != Pool.DEFAULT || (usage() & Usage.DYNAMIC) != 0 || format.isYuv()
                : kind == Kind.LOCKABLE_SURFACE;
    }

    boolean isDrawn() {
        return drawn != null;
    }

    Drawn drawn() {
        return Objects.requireNonNull(drawn);
    }

    /** Hands its content to the device. */
    void drawInto(Drawn owner) {
        drawn = owner;
        memory = null;
        for (int level = 0; level < levels.size() && !format.isDepth(); level++) {
            for (int face = 0; face < layers.count(level); face++) {
                Level image = levels.get(level).get(face);
                image.drawInto(new TargetImage(image, owner, owner.color().plane(face, level)));
            }
        }
    }

    void checkUsableBy(VideoMemory device) {
        if (heldByDevice) {
            checkLive();
        }
        check(drawn == null || drawn.memory.equals(device), "the surface is another device's");
    }

    @Override
    void onRelease() {
        images().forEach(Level::release);
        if (drawn != null) {
            drawn.release();
        }
    }

    /** Returns the number of levels, with those that are generated. */
    int storedLevels() {
        return levels.size();
    }

    Stream<Level> images() {
        return levels.stream().flatMap(List::stream);
    }

    byte[] memory() {
        memory = memory == null ? new byte[size] : memory;
        return memory;
    }

    DirtyRegions dirty() {
        return dirty;
    }

    /** Counts a lock that begins, or with -1 one that ends. */
    void locked(int change) {
        locks += change;
        unchanged = null;
    }

    /** Notes a lock of an image, through which all that follows it in memory may have been written. */
    void writtenFrom(Level image, Rect announced) {
        images().filter(other -> other.start() >= image.start()).forEach(Level::touch);
        changed(image, announced);
    }

    /** Notes a change, and makes a rectangle dirty unless it is empty. */
    void changed(Level image, Rect area) {
        for (int level = 0; level < levels.size() && isTexture() && !area.isEmpty(); level++) {
            int layer = levels.get(level).indexOf(image);
            if (layer >= 0) {
                dirty.add(level, layer, area);
            }
        }
        levelChanged();
    }

    /** Lets draws see other texels than the program does, if a MANAGED texture is on the device already. */
    void keepResidentCopy() {
        if (pool() == Pool.MANAGED && uploaded && resident == null) {
            resident = new ResidentCopy(this);
            unchanged = null;
        }
    }

    /** Takes a MANAGED texture off the device, so that the next draw sees all that the program has written. */
    void evict() {
        resident = null;
        uploaded = false;
        unchanged = null;
    }

    private void levelChanged() {
        unchanged = null;
        generation++;
    }

    boolean isAutomatic() {
        return (usage() & Usage.AUTOGENMIPMAP) != 0;
    }

    private static boolean canFilter(Format format, Layers layers) {
        return format.hasChannels() && layers.shape() != Layers.Shape.VOLUME;
    }
}
