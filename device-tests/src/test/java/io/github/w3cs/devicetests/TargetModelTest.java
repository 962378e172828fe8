package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Rect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;

/** Random calls on targets, against a model that does each at once on arrays. */
class TargetModelTest {
    private static final int STEPS = 150;

    @SuppressWarnings("ArrayRecordComponent") // the pixels are there to be changed
    private record Model(MipTexture texture, Image image, int side, int[] rgb) {
        Model(MipTexture texture, Image image) {
            this(texture, image, image.width(), new int[image.width() * image.width()]);
        }
    }

    @OnBothExecutors
    void everyFrameAloneShowsWhatTheCallsSoFarLeft(Screen screen) {
        for (int seed = 0; seed < Integer.getInteger("w3cs.seeds", 6); seed++) {
            new Run(screen, seed).play();
        }
    }

    private static final class Run {
        private final Screen screen;
        private final int seed;
        private final Random random;
        private final SwapEffect effect;
        private final Game game;
        private final List<Model> targets = new ArrayList<>();
        private final float[] depth = new float[SIZE * SIZE];
        private final int[] stencil = new int[SIZE * SIZE];
        private final List<Runnable> checks = new ArrayList<>();
        private int[] front = new int[SIZE * SIZE];

        Run(Screen screen, int seed) {
            this.screen = screen;
            this.seed = seed;
            random = new Random(seed * 7919L);
            effect = List.of(SwapEffect.values()).get(seed % 3);
            game = new Game(Game.PARAMETERS.withSwapEffect(effect), screen);
            targets.add(new Model(null, game.back));
            for (int side : new int[] {SIZE, 16, 8}) {
                MipTexture texture = game.target(side);
                targets.add(new Model(texture, texture.level(0)));
            }
            Arrays.fill(depth, 1);
            game.device.setRenderState(RenderState.STENCILFUNC, CompareFunc.GREATER);
            game.device.setRenderState(RenderState.STENCILREF, 2);
            game.device.setRenderState(RenderState.STENCILPASS, StencilOp.INCR);
        }

        void play() {
            try (game) {
                for (int step = 0; step < STEPS; step++) {
                    Model target = targets.get(random.nextInt(targets.size()));
                    game.into(target.image());
                    switch (random.nextInt(9)) {
                        case 0 -> present();
                        case 1, 2 -> clear(target);
                        case 3 -> copy(targets.get(random.nextInt(targets.size())), target);
                        case 4 -> download(target);
                        default -> draw(target);
                    }
                }
                checks.forEach(Runnable::run);
            }
        }

        private void present() {
            game.present();
            int[] back = targets.getFirst().rgb();
            // The renderer still holds the frame before, which must not matter.
            int[] shown = screen.renderer().render(screen.frames().getLast()).pixels();
            assertThat(Arrays.stream(shown).map(argb -> argb & WHITE).toArray())
                    .as("seed %d", seed)
                    .isEqualTo(back);
            int[] next = effect == SwapEffect.FLIP ? front : back;
            front = back.clone();
            System.arraycopy(next, 0, back, 0, back.length);
        }

        private void clear(Model target) {
            Rect rect = rect(target.side());
            int flags = 1 + random.nextInt(7);
            int rgb = random.nextInt(WHITE);
            game.device.clear(List.of(rect), flags, rgb, 1, 0);
            each(rect, (x, y) -> {
                int at = y * target.side() + x;
                target.rgb()[at] = (flags & Clear.TARGET) != 0 ? rgb : target.rgb()[at];
                depth[y * SIZE + x] = (flags & Clear.ZBUFFER) != 0 ? 1 : depth[y * SIZE + x];
                stencil[y * SIZE + x] = (flags & Clear.STENCIL) != 0 ? 0 : stencil[y * SIZE + x];
            });
        }

        private void copy(Model source, Model target) {
            Rect from = rect(Math.min(source.side(), target.side()));
            int[] texels = source.rgb().clone();
            game.device.stretchRect(
                    source.image(),
                    from,
                    target.image(),
                    new Rect(0, 0, from.width(), from.height()),
                    TextureFilter.NONE);
            each(
                    from,
                    (x, y) -> target.rgb()[(y - from.top()) * target.side() + x - from.left()] =
                            texels[y * source.side() + x]);
        }

        private void download(Model target) {
            Image copy = game.download(target.image());
            int[] expected = target.rgb().clone();
            checks.add(() -> assertThat(Arrays.stream(copy.read(copy.bounds()))
                            .map(argb -> argb & WHITE)
                            .toArray())
                    .as("seed %d", seed)
                    .isEqualTo(expected));
            checks.get(random.nextInt(checks.size())).run();
        }

        private void draw(Model target) {
            Model source = targets.get(random.nextInt(targets.size()));
            boolean samples = source.texture() != null && random.nextBoolean();
            Rect quad = samples ? source.image().bounds() : rect(target.side());
            Rect scissor = rect(target.side());
            boolean adds = random.nextInt(3) == 0;
            boolean testsDepth = random.nextInt(3) == 0;
            boolean testsStencil = random.nextInt(4) == 0;
            float z = random.nextInt(16) / 16f;
            int color = random.nextInt(WHITE);
            int[] texels = source.rgb().clone();
            DeviceQuery query = game.device.createQuery(DeviceQuery.Type.OCCLUSION);
            boolean counts = random.nextInt(4) == 0;
            if (counts) {
                query.issue(DeviceQuery.BEGIN);
            }
            game.device.setScissorRect(scissor);
            game.set(RenderState.ALPHABLENDENABLE, adds)
                    .set(RenderState.ZENABLE, testsDepth)
                    .set(RenderState.STENCILENABLE, testsStencil)
                    .set(RenderState.SCISSORTESTENABLE, true)
                    .quad(samples ? source.texture() : null, quad, z, samples ? -1 : color)
                    .set(RenderState.SCISSORTESTENABLE, false);
            query.issue(DeviceQuery.END);
            long[] passed = {0};
            each(quad.intersect(scissor), (x, y) -> {
                int shared = y * SIZE + x;
                if ((testsStencil && stencil[shared] >= 2) || (testsDepth && z > depth[shared])) {
                    return;
                }
                passed[0] += counts ? 1 : 0;
                stencil[shared] += testsStencil ? 1 : 0;
                depth[shared] = testsDepth ? z : depth[shared];
                int at = y * target.side() + x;
                int rgb = samples ? texels[y * source.side() + x] : color;
                target.rgb()[at] = adds ? sum(rgb, target.rgb()[at]) : rgb;
            });
            checks.add(() -> assertThat(query.getData()).as("seed %d", seed).isEqualTo(passed[0]));
        }

        private Rect rect(int side) {
            int left = random.nextInt(side);
            int top = random.nextInt(side);
            return random.nextBoolean()
                    ? new Rect(0, 0, side, side)
                    : new Rect(left, top, random.nextInt(left, side) + 1, random.nextInt(top, side) + 1);
        }

        private static void each(Rect rect, BiConsumer<Integer, Integer> pixel) {
            for (int y = rect.top(); y < rect.bottom(); y++) {
                for (int x = rect.left(); x < rect.right(); x++) {
                    pixel.accept(x, y);
                }
            }
        }

        private static int sum(int one, int other) {
            int rgb = 0;
            for (int mask = BLUE; mask <= RED && mask > 0; mask <<= 8) {
                rgb |= Math.min(mask, (one & mask) + (other & mask));
            }
            return rgb;
        }
    }
}
