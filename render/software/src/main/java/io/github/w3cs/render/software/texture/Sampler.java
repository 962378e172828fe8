package io.github.w3cs.render.software.texture;

import static io.github.w3cs.render.software.texture.SamplerRegisters.DETAIL;
import static io.github.w3cs.render.software.texture.SamplerRegisters.IMAGE;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LAYER;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LEVEL;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LEVELS;
import static io.github.w3cs.render.software.texture.SamplerRegisters.LEVEL_SHARE;
import static io.github.w3cs.render.software.texture.SamplerRegisters.RESULT;
import static io.github.w3cs.render.software.texture.SamplerRegisters.STRETCH;
import static io.github.w3cs.render.software.texture.SamplerRegisters.U;
import static io.github.w3cs.render.software.texture.SamplerRegisters.WEIGHT;
import static io.github.w3cs.render.software.texture.TexelImage.FRACTION_BITS;
import static io.github.w3cs.render.software.texture.TexelImage.LEVEL_STRIDE;
import static io.github.w3cs.render.software.texture.TexelImage.ONE;
import static io.github.w3cs.render.software.texture.TexelImage.RECORD;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.lanes.Step;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One texture sample of a shader, as a weighted sum of bilinear passes over the batch: one for each mip level, times
 * one for each slice of a volume or anisotropic tap. A quad has one level of detail; if the shader gives each lane its
 * own, the whole is repeated for each corner.
 */
final class Sampler implements Step {
    /** What may have a level of detail of its own. */
    enum Detail {
        UNIFORM,
        PER_QUAD,
        PER_LANE
    }

    private final FilterKey key;
    private final int binding;
    private final int[] coordinates;
    private final Footprints footprints;
    private final Kernels kernels;

    /** By whether the sides are powers of two, and whether one level serves the batch. Most are never needed. */
    private final AtomicReferenceArray<@Nullable Routine> addressing = new AtomicReferenceArray<>(4);

    private final Filter filter;
    private final int[] results;

    /** Where the results of one corner go before they are merged. */
    private final int[] corners;

    private final Detail detail;

    /** For the coordinates of an anisotropic tap, or a volume's slice. */
    private final int[] moved;

    Sampler(
            RoutineBuilder routine,
            Kernels kernels,
            FilterKey key,
            int binding,
            int[] coordinates,
            Footprints footprints,
            Detail detail) {
        this.key = key;
        this.binding = binding;
        this.coordinates = coordinates;
        this.footprints = footprints;
        this.detail = detail;
        this.kernels = kernels;
        filter = key.takesOneTexel()
                ? new NearestFilter(key)
                : key.needsFloats() ? new FloatFilter(key) : new PackedFilter(kernels, key);
        results = newRegisters(routine, filter.resultRegisters());
        corners = newRegisters(routine, detail == Detail.PER_LANE ? results.length : 0);
        moved = newRegisters(routine, footprints.maxTaps > 1 ? 2 : key.shape() == Shape.VOLUME ? 1 : 0);
    }

    private static int[] newRegisters(RoutineBuilder routine, int count) {
        return IntStream.range(0, count).map(_ -> routine.newRegister()).toArray();
    }

    List<Lane> result(RoutineBuilder routine) {
        return filter.channels(routine, results);
    }

    @Override
    public void run(Registers registers, int lanes) {
        var image = (TexelImage) registers.bindings[binding];
        int quads = (lanes + 3) / 4;
        if (detail != Detail.PER_LANE || !footprints.differWithinAQuad(registers, lanes)) {
            bind(image, registers, results);
            sample(image, registers, quads, 0);
            return;
        }
        bind(image, registers, corners);
        for (int corner = 0; corner < 4; corner++) {
            sample(image, registers, quads, corner);
            for (int i = 0; i < results.length; i++) {
                for (int lane = corner; lane < lanes; lane += 4) {
                    registers.floats[results[i]][lane] = registers.floats[corners[i]][lane];
                    registers.ints[results[i]][lane] = registers.ints[corners[i]][lane];
                }
            }
        }
    }

    private void bind(TexelImage image, Registers registers, int[] sums) {
        float[][] floats = registers.floats;
        int[][] ints = registers.ints;
        int[] sources = footprints.maxTaps > 1 ? moved : coordinates;
        floats[U] = floats[sources[0]];
        floats[U + 1] = floats[sources[1]];
        if (key.shape() != Shape.FLAT) {
            floats[LAYER] = floats[key.shape() == Shape.CUBE ? coordinates[2] : moved[0]];
        }
        floats[LEVELS] = image.floats;
        ints[LEVELS] = image.ints;
        for (int i = 0; i < sums.length; i++) {
            floats[RESULT + i] = floats[sums[i]];
            ints[RESULT + i] = ints[sums[i]];
        }
        ints[IMAGE][SamplerRegisters.PITCH] = image.pitch;
        ints[IMAGE][SamplerRegisters.LAYER_LENGTH] = image.layerLength;
        ints[IMAGE][SamplerRegisters.LAST_INDEX] = image.layerLength * image.layers - image.pitch - 2;
        ints[IMAGE][SamplerRegisters.BORDER_COLOR] = key.sampling().borderColor();
    }

    private void sample(TexelImage image, Registers registers, int quads, int corner) {
        Sampling sampling = key.sampling();
        int last = sampling.mip() == TextureFilter.NONE ? 0 : image.levels - 1;
        int first = Math.min(sampling.firstLevel(), last);
        int parts = 1;
        int levels = 1;
        if (first == last && sampling.magLinear() == sampling.minLinear() && footprints.maxTaps == 1) {
            Arrays.fill(registers.ints[LEVEL], 0, quads, first * LEVEL_STRIDE + (sampling.minLinear() ? RECORD : 0));
            Arrays.fill(registers.ints[LEVEL_SHARE], 0, quads, ONE);
        } else if (detail == Detail.UNIFORM) {
            footprints.measure(image, registers, 1, corner);
            levels = chooseLevels(registers, 1, first, last);
            Arrays.fill(registers.ints[LEVEL], 0, quads, registers.ints[LEVEL][0]);
            Arrays.fill(registers.ints[LEVEL_SHARE], 0, quads, registers.ints[LEVEL_SHARE][0]);
        } else {
            parts = footprints.measure(image, registers, quads, corner);
            levels = chooseLevels(registers, quads, first, last);
        }
        if (key.shape() == Shape.VOLUME) {
            parts = 2;
        }
        boolean oneLevel = allEqual(registers.ints[LEVEL], quads);
        Routine address = addressing(image.hasPowerOfTwoSides(), oneLevel);
        for (int level = 0; level < levels; level++) {
            if (level > 0) {
                stepToNextLevel(registers, quads);
            }
            if (oneLevel) {
                System.arraycopy(
                        image.floats,
                        registers.ints[LEVEL][0],
                        registers.floats[IMAGE],
                        SamplerRegisters.RECORD,
                        RECORD);
                System.arraycopy(
                        image.ints, registers.ints[LEVEL][0], registers.ints[IMAGE], SamplerRegisters.RECORD, RECORD);
            }
            for (int part = 0; part < parts; part++) {
                Filter.Pass pass = levels * parts == 1
                        ? Filter.Pass.ONLY
                        : level + part == 0 ? Filter.Pass.FIRST : Filter.Pass.LATER;
                weigh(image, registers, quads, part, pass);
                address.run(registers, 4 * quads);
                filter.apply(image, registers, 4 * quads, pass);
            }
        }
    }

    private static boolean allEqual(int[] values, int count) {
        return Arrays.equals(values, 0, count - 1, values, 1, count);
    }

    private Routine addressing(boolean powerOfTwo, boolean oneLevel) {
        int variant = (powerOfTwo ? 2 : 0) + (oneLevel ? 1 : 0);
        Routine routine = addressing.get(variant);
        if (routine == null) {
            routine = Addressing.routine(kernels, key, powerOfTwo, oneLevel);
            addressing.set(variant, routine);
        }
        return routine;
    }

    /** Sets the weights of one pass, and its tap or slice. */
    private void weigh(TexelImage image, Registers registers, int quads, int part, Filter.Pass pass) {
        if (key.shape() == Shape.VOLUME) {
            Slices.choose(key, image, registers, registers.floats[coordinates[2]], quads, part);
        } else if (footprints.maxTaps > 1) {
            placeTap(registers, quads, part);
        } else if (pass != Filter.Pass.ONLY) {
            int[] shares = registers.ints[LEVEL_SHARE];
            int[] weights = registers.ints[WEIGHT];
            for (int quad = 0; quad < quads; quad++) {
                weights[4 * quad] =
                        weights[4 * quad + 1] = weights[4 * quad + 2] = weights[4 * quad + 3] = shares[quad];
            }
        }
    }

    /** Sets each quad's level record and that level's share, and returns 2 if any quad needs the next level too. */
    private int chooseLevels(Registers registers, int quads, int first, int last) {
        Sampling sampling = key.sampling();
        int[] details = registers.ints[DETAIL];
        int[] records = registers.ints[LEVEL];
        int[] shares = registers.ints[LEVEL_SHARE];
        int magnified = sampling.magLinear() ? RECORD : 0;
        int minified = sampling.minLinear() ? RECORD : 0;
        int bias = Math.round(sampling.lodBias() * ONE);
        boolean blends = sampling.mip() == TextureFilter.LINEAR;
        int rounding = blends ? 0 : ONE / 2;
        int fractionMask = blends ? ONE - 1 : 0;
        int fractions = 0;
        for (int quad = 0; quad < quads; quad++) {
            int detail = details[quad] + bias;
            int level = Math.min(Math.max(detail + rounding, first * ONE), last * ONE);
            records[quad] =
                    (level >> FRACTION_BITS) * LEVEL_STRIDE + magnified + ((minified - magnified) & (-detail >> 31));
            shares[quad] = ONE - (level & fractionMask);
            fractions |= level & fractionMask;
        }
        return fractions == 0 ? 1 : 2;
    }

    private static void stepToNextLevel(Registers registers, int quads) {
        int[] records = registers.ints[LEVEL];
        int[] shares = registers.ints[LEVEL_SHARE];
        for (int quad = 0; quad < quads; quad++) {
            records[quad] += LEVEL_STRIDE;
            shares[quad] = ONE - shares[quad];
        }
    }

    /** Moves the coordinates to one of each quad's anisotropic taps. A quad with fewer taps gives it no weight. */
    private void placeTap(Registers registers, int quads, int tap) {
        for (int quad = 0; quad < quads; quad++) {
            int taps = registers.ints[STRETCH][quad];
            int share = registers.ints[LEVEL_SHARE][quad];
            int weight = tap < taps ? share * (tap + 1) / taps - share * tap / taps : 0;
            float steps = tap - (taps - 1) / 2f;
            float u = taps == 1 ? 0 : registers.floats[STRETCH][quad] * steps;
            float v = taps == 1 ? 0 : registers.floats[STRETCH + 1][quad] * steps;
            for (int lane = 4 * quad; lane < 4 * quad + 4; lane++) {
                registers.ints[WEIGHT][lane] = weight;
                registers.floats[U][lane] = registers.floats[coordinates[0]][lane] + u;
                registers.floats[U + 1][lane] = registers.floats[coordinates[1]][lane] + v;
            }
        }
    }
}
