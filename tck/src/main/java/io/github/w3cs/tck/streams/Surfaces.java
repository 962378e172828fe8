package io.github.w3cs.tck.streams;

import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fixtures.vectors.PlainCalls;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Surfaces, the commands on them, and the words that say them. */
public final class Surfaces {
    private static final List<SurfaceFormat> COLORS = formats(false);
    private static final List<SurfaceFormat> DEPTHS = formats(true);

    private Surfaces() {}

    private static List<SurfaceFormat> formats(boolean depth) {
        return Stream.of(SurfaceFormat.values())
                .filter(format -> format.isDepth() == depth)
                .toList();
    }

    /** Colour that a sampler can read: flat or a cube, with any levels. */
    public static Surface sampleable(Dice dice, int id) {
        Layers layers = dice.oneIn(3) ? Layers.CUBE : Layers.FLAT;
        int width = dice.between(1, 9);
        int height = layers.equals(Layers.CUBE) ? width : dice.between(1, 9);
        return new Surface(
                id, dice.pick(COLORS), width, height, layers, dice.between(1, Texture.maxLevels(width, height)), 1);
    }

    /** Colour or depth, with any number of samples. */
    public static Surface any(Dice dice, int id) {
        return dice.flip()
                ? sampleable(dice, id)
                : flat(id, dice.pick(SurfaceFormat.class), 5, 3, dice.among(1, 2, 4, 8));
    }

    public static Surface flat(int id, SurfaceFormat format, int width, int height, int samples) {
        return new Surface(id, format, width, height, Layers.FLAT, 1, samples);
    }

    public static SurfaceImage image(Dice dice, Surface surface) {
        return surface.image(dice.below(surface.layers().count(0)), dice.below(surface.levels()));
    }

    /** One to four colours and perhaps depth, whose ids are negative. */
    public static Targets targets(Dice dice) {
        SurfaceImage first = image(dice, dice.flip() ? sampleable(dice, -1) : flat(-1, dice.pick(COLORS), 7, 2, 4));
        int samples = first.surface().samples();
        List<SurfaceImage> colors = new ArrayList<>(List.of(first));
        for (int left = dice.below(Targets.MAX_COLORS); left > 0; left--) {
            colors.add(flat(-1 - left, dice.pick(COLORS), first.width(), first.height(), samples)
                    .image());
        }
        Surface depth = flat(-1, dice.pick(DEPTHS), first.width(), first.height(), samples);
        return new Targets(colors, dice.flip() ? null : depth.image());
    }

    public static Copy copy(Dice dice) {
        Surface source = any(dice, 1);
        SurfaceImage from = image(dice, source);
        Rect part = part(dice, from);
        TextureFilter filter = dice.flip() ? TextureFilter.LINEAR : TextureFilter.POINT;
        if (source.format().isDepth()) {
            return new Copy(
                    from, part, flat(2, source.format(), 6, 4, source.samples()).image(), part, filter);
        }
        SurfaceImage to = image(dice, sampleable(dice, 2));
        return new Copy(from, part, to, part(dice, to), filter);
    }

    private static Rect part(Dice dice, SurfaceImage image) {
        int left = dice.below(image.width());
        int top = dice.below(image.height());
        return new Rect(
                left,
                top,
                image.width() - dice.below(image.width() - left),
                image.height() - dice.below(image.height() - top));
    }

    /** A texture that a surface can be loaded from. */
    public static Texels content(Dice dice, int id, Surface surface) {
        return new Texels(
                dice,
                id,
                surface.format().content(),
                surface.width(),
                surface.height(),
                surface.layers(),
                surface.levels());
    }

    /** The record of a call that takes no state. */
    public static RawRecord record(Command command) {
        return switch (command) {
            case Copy copy -> {
                Bytes fields = new Bytes().u32(copy.filter().id());
                fields.u32(words(copy.source()))
                        .u32(words(copy.from()))
                        .u32(words(copy.target()))
                        .u32(words(copy.to()));
                yield RawRecord.of(Opcode.COPY_SURFACE, fields);
            }
            case Load load -> RawRecord.of(Opcode.LOAD_SURFACE, words(load.surface()));
            default ->
                RawRecord.of(
                        Opcode.ofCall(command),
                        PlainCalls.words(command).values().stream()
                                .mapToInt(Integer::intValue)
                                .toArray());
        };
    }

    public static int[] words(Surface s) {
        return new int[] {
            s.id(), s.format().id(), s.width(), s.height(), s.layers().shape().id(), s.levels(), s.samples()
        };
    }

    static int[] words(SurfaceImage image) {
        return IntStream.concat(IntStream.of(words(image.surface())), IntStream.of(image.face(), image.level()))
                .toArray();
    }

    private static int[] words(Rect rect) {
        return new int[] {rect.left(), rect.top(), rect.right(), rect.bottom()};
    }

    /** A record with one field of a surface changed so that rule 8.12 allows none such; its name starts with {@code role}. */
    public static RawRecord spoilt(Dice dice, RawRecord record, String role) {
        return dice.pick(List.of(
                record.with(role + "format", dice.among(TextureFormat.DXT1.id(), TextureFormat.L8.id(), 70)),
                record.with(role + "width", dice.among(0, Frame.MAX_SIZE + 1, -1)),
                record.with(role + "height", dice.among(0, Frame.MAX_SIZE + 1)),
                record.with(role + "shape", dice.among(Layers.Shape.VOLUME.id(), 0)),
                record.with(role + "mipLevels", dice.among(0, 5)),
                record.with(role + "samples", dice.among(0, 3, 16, Integer.MIN_VALUE)),
                record.with(role + "id", 0).with(role + "format", SurfaceFormat.R32F.id())));
    }
}
