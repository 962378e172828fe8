package io.github.w3cs.render.software.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Instruction.Shape;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SamplersTest {
    private static final int LANES = 62;

    private final Random random = new Random(3);

    @Test
    void agreesWithTheScalarReference() {
        for (int round = 0; round < 400; round++) {
            TextureAddress[] modes = TextureAddress.values();
            var sampling = new Sampling(
                    0,
                    List.of(any(modes), any(modes), any(modes)),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    any(TextureFilter.NONE, TextureFilter.POINT, TextureFilter.LINEAR),
                    0.25f,
                    random.nextInt(2),
                    1,
                    random.nextInt(),
                    random.nextInt(4) == 0,
                    false,
                    false);
            boolean volume = round % 3 == 0;
            Texture texture = texture(
                    1, any(1, 2, 5, 8, 11, 16), any(1, 3, 4, 8), volume ? Layers.volume(any(1, 3, 4)) : Layers.FLAT);
            float[][] operands = new float[volume ? 4 : 3][LANES];
            float[] lods = operands[operands.length - 1];
            for (int lane = 0; lane < LANES; lane++) {
                // Off the edges of texels and levels, where a point sample may fall either way.
                for (int axis = 0; axis < 3; axis++) {
                    operands[axis][lane] = (random.nextInt(-48, 80) + 0.5f) / 32;
                }
                lods[lane] = random.nextInt(-16, 64) / 16f + 1 / 64f;
            }
            float[][] actual = sample(sampling, texture, volume ? Shape.VOLUME : Shape.FLAT, Lod.EXPLICIT, operands);
            var reference = new ReferenceSampler(sampling, texture);
            for (int lane = 0; lane < LANES; lane++) {
                double[] expected =
                        reference.sample(lods[lane], operands[0][lane], operands[1][lane], operands[2][lane]);
                for (int channel = 0; channel < 4; channel++) {
                    assertThat((double) actual[channel][lane])
                            .as("%s of %s", sampling, texture)
                            .isCloseTo(expected[channel], within(3.5 / 255));
                }
            }
        }
    }

    @Test
    void anisotropyKeepsTheDetailAcrossAStretchedFootprint() {
        // Level 0 has black and white rows; the smaller levels are grey.
        Texture stripes = texture(1, 16, 16);
        for (int level = 0; level < stripes.levels().size(); level++) {
            byte[] bytes = new byte[stripes.levels().get(level).size()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (level > 0 ? 0x80 : -(i / (4 * 16) % 2));
            }
            stripes = stripes.withLevel(level, Blob.adopt(bytes));
        }
        float[][] operands = new float[2][LANES];
        for (int lane = 0; lane < LANES; lane++) {
            operands[0][lane] = lane % 2 * 8 / 16f;
            operands[1][lane] = (lane / 2 % 2 + 0.5f) / 16;
        }
        assertThat(sample(trilinear(1), stripes, Shape.FLAT, Lod.IMPLICIT, operands)[0])
                .startsWith(new float[] {0.5f, 0.5f, 0.5f, 0.5f}, within(0.01f));
        assertThat(sample(trilinear(8), stripes, Shape.FLAT, Lod.IMPLICIT, operands)[0])
                .startsWith(new float[] {0, 0, 1, 1}, within(0.01f));
    }

    @Test
    void aDirectionFindsItsFaceAndTheCornerOfIt() {
        // Each face has 2x2 texels, whose red is four times the face plus the texel.
        byte[] bytes = new byte[6 * 4 * Integer.BYTES];
        for (int texel = 0; texel < 6 * 4; texel++) {
            bytes[Integer.BYTES * texel + 2] = (byte) texel;
        }
        var cube = new Texture(1, TextureFormat.A8R8G8B8, 2, 2, Layers.CUBE, List.of(Blob.adopt(bytes)));
        // The top right of each face, as seen from inside with y up, or for the y faces with x to the right.
        float[][] directions = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
        float[][] operands = new float[3][LANES];
        for (int i = 0; i < 3 * directions.length; i++) {
            operands[i % 3][i / 3] = directions[i / 3][i % 3];
        }
        float[] red = sample(trilinear(1), cube, Shape.CUBE, Lod.IMPLICIT, operands)[0];
        for (int face = 0; face < directions.length; face++) {
            assertThat(red[face] * 255).isCloseTo(4 * face + 1, within(0.01f));
        }
    }

    @Test
    void floatTexelsKeepTheirRangeAndAnInfiniteNeighbourWithoutWeightDoesNoHarm() {
        ByteBuffer bytes = ByteBuffer.allocate(4 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(new float[] {-300, 100.5f, Float.POSITIVE_INFINITY, 0});
        var texture = new Texture(1, TextureFormat.R32F, 4, 1, List.of(Blob.adopt(bytes.array())));
        var sampling = new Sampling(
                0,
                Collections.nCopies(3, TextureAddress.CLAMP),
                true,
                true,
                TextureFilter.NONE,
                0,
                0,
                1,
                0,
                false,
                true,
                false);
        float[][] operands = {Arrays.copyOf(new float[] {0.125f, 0.25f, 0.375f}, LANES), new float[LANES]};
        assertThat(sample(sampling, texture, Shape.FLAT, Lod.IMPLICIT, operands)[0])
                .startsWith(-300, -99.75f, 100.5f);
    }

    private static Sampling trilinear(int anisotropy) {
        return new Sampling(
                0,
                Collections.nCopies(3, TextureAddress.WRAP),
                true,
                true,
                TextureFilter.LINEAR,
                0,
                0,
                anisotropy,
                0,
                false,
                false,
                false);
    }

    @Test
    void aChangingTextureReusesItsMemoryAndShowsItsNewTexels() {
        var cache = new TextureCache(1 << 20, 1 << 30);
        List<TexelImage> images = new ArrayList<>();
        for (int frame = 0; frame < 10; frame++) {
            cache.nextFrame();
            Texture version = texture(7, 4, 4);
            DecodedTexture image = cache.get(version);
            image.decode(new DecodedTexture.Scratch());
            assertThat(image.word(0)).isEqualTo(version.levels().getFirst().intAt(0));
            images.add(image);
        }
        assertThat(images.stream().distinct()).hasSize(2);
    }

    @Test
    void theCacheDropsWhatIsOverItsBudgetAndNotInUse() {
        var cache = new TextureCache(1, 1 << 30);
        Texture kept = texture(1, 4, 4);
        Texture dropped = texture(2, 4, 4);
        TexelImage keptImage = cache.get(kept);
        TexelImage droppedImage = cache.get(dropped);
        for (int frame = 0; frame < 2; frame++) {
            cache.nextFrame();
            assertThat(cache.get(kept)).isSameAs(keptImage);
        }
        assertThat(cache.get(dropped)).isNotSameAs(droppedImage);
    }

    @Test
    void aFrameOfTooManyTexelsIsRefusedBeforeAnyIsDecoded() {
        var cache = new TextureCache(1, 1 << 30);
        List<Blob> blocks = List.of(Blob.adopt(new byte[(int) TextureFormat.DXT1.imageBytes(4096, 4096)]));
        assertThatThrownBy(() -> {
                    for (int id = 0; id < 300; id++) {
                        cache.get(new Texture(id, TextureFormat.DXT1, 4096, 4096, blocks));
                    }
                })
                .hasMessageContaining("16 GiB");
    }

    @Test
    void texturesPastAFramesRoomAreDecodedForTheirBatchOnly() {
        var cache = new TextureCache(1 << 20, 200);
        var scratch = new DecodedTexture.Scratch();
        DecodedTexture kept = cache.get(texture(1, 4, 4));
        assertThat(cache.isBatchFull()).isFalse();
        DecodedTexture passing = cache.get(texture(2, 4, 4));
        assertThat(cache.isBatchFull()).isTrue();
        kept.decode(scratch);
        passing.decode(scratch);
        byte[] texels = passing.texels;

        cache.endBatch().run();
        assertThat(kept.texels).isNotEmpty();
        assertThat(passing.texels).isEmpty();
        passing.decode(scratch);
        assertThat(passing.texels).isEqualTo(texels);
    }

    private static float[][] sample(Sampling sampling, Texture texture, Shape shape, Lod lod, float[][] operands) {
        var builder = new RoutineBuilder(Kernels.THREADED);
        List<Integer> inputs =
                Arrays.stream(operands).map(_ -> builder.newRegister()).toList();
        List<Lane> channels = new Samplers(Kernels.THREADED, List.of(sampling))
                .sample(
                        builder,
                        new Sample(0, shape, lod, inputs),
                        inputs.stream().map(builder::read).toList(),
                        0xF);
        int[] outputs = channels.stream().mapToInt(builder::inRegister).toArray();
        Routine routine = builder.build();
        var registers = new Registers();
        routine.prepare(registers, new float[0], new float[routine.scalarCount()]);
        var image = new DecodedTexture(texture);
        image.decode(new DecodedTexture.Scratch());
        registers.bindings = new Object[] {image};
        for (int i = 0; i < operands.length; i++) {
            System.arraycopy(operands[i], 0, registers.floats[inputs.get(i)], 0, LANES);
        }
        routine.run(registers, LANES);
        return Arrays.stream(outputs)
                .mapToObj(output -> registers.floats[output])
                .toArray(float[][]::new);
    }

    private Texture texture(int id, int width, int height) {
        return texture(id, width, height, Layers.FLAT);
    }

    private Texture texture(int id, int width, int height, Layers layers) {
        List<Blob> levels = new ArrayList<>();
        for (int level = 0; level < Texture.maxLevels(width, height); level++) {
            byte[] bytes = new byte[(int) layers.bytes(TextureFormat.A8R8G8B8, width, height, level)];
            random.nextBytes(bytes);
            levels.add(Blob.adopt(bytes));
        }
        return new Texture(id, TextureFormat.A8R8G8B8, width, height, layers, levels);
    }

    @SafeVarargs
    private <T> T any(T... options) {
        return options[random.nextInt(options.length)];
    }
}
