package io.github.w3cs.fidelitytests;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.LightType;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TexCoordSource;
import io.github.w3cs.d3d.TextureAddress;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.Material;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.Vector3;
import io.github.w3cs.frame.VertexLayout;
import java.util.List;
import java.util.Random;

/** A ball that fills the view, under two random fixed-function states, and points of changing size. */
final class RandomScene {
    private static final VertexLayout SIZED = VertexLayout.of(Fvf.XYZ | Fvf.PSIZE);
    private static final List<Texture> TEXTURES =
            List.of(Props.noise(4, 1), Props.noise(16, 5), Props.noise(100, 1), Props.noise(256, 9));

    private final Random random;
    private final float scale;
    private final double normal;
    private final List<State> states;
    private final State points;

    RandomScene(int seed) {
        random = new Random(new Random(seed).nextLong());
        scale = oneIn(2) ? 1 : spread(-3, 3);
        normal = oneIn(2) ? scale : scale * spread(-2, 1);
        states = List.of(state(), state());
        points = Props.camera().set(RenderState.POINTSCALEENABLE, oneIn(2)).build();
    }

    /** The last frame draws the vertices of the one before under the other state. */
    List<Draw> draws(int time) {
        double size = points.isOn(RenderState.POINTSCALEENABLE) ? 0.02 : 2;
        Draw dots = Props.grid(points, SIZED, 6, (across, down) -> new double[] {
            across - 0.5, down - 0.5, 0.6, size * (1.5 + StrictMath.sin(40 * across * down + 0.1 * time))
        });
        return List.of(
                Props.ball(states.get(time / 3), 1 / scale, normal, 0.02 * Math.min(time, 2)),
                new Draw(points, PrimitiveType.POINTLIST, SIZED, dots.vertices()));
    }

    private State state() {
        float[] shape = Matrices.scaling(scale * (oneIn(4) ? spread(0, 1) : 1), scale, scale);
        float[] turned = Matrices.multiply(shape, Matrices.rotation(random.nextInt(3), oneIn(2) ? 0 : spread(-1, 0)));
        StateBuilder state = Props.camera()
                .transform(TransformState.WORLD, Matrices.multiply(turned, Matrices.translation(0, 0, 1.7f)))
                .set(RenderState.LIGHTING, !oneIn(5))
                .set(RenderState.NORMALIZENORMALS, oneIn(2))
                .set(RenderState.SPECULARENABLE, oneIn(5))
                .set(RenderState.SRGBWRITEENABLE, oneIn(8))
                .set(RenderState.ALPHATESTENABLE, oneIn(4))
                .set(RenderState.ALPHAFUNC, CompareFunc.GREATER)
                .set(RenderState.ALPHAREF, random.nextInt(200))
                .set(RenderState.ALPHABLENDENABLE, oneIn(3))
                .set(RenderState.SRCBLEND, among(Blend.values()))
                .set(RenderState.DESTBLEND, among(Blend.values()))
                .set(RenderState.TEXTUREFACTOR, random.nextInt())
                .material(new Material(color(), Color.ZERO, color(), Color.ZERO, spread(0, 2.5)));
        for (int index = random.nextInt(3); index >= 0; index--) {
            state.light(index, light()).enableLight(index, true);
        }
        for (int stage = random.nextInt(3); stage >= 0; stage--) {
            combine(state, stage);
            sample(state, stage);
        }
        return state.build();
    }

    private Light light() {
        Vector3 place = new Vector3(random.nextFloat(-2, 2), random.nextFloat(-2, 2), random.nextFloat(-1, 1));
        Vector3 direction = oneIn(4) ? new Vector3(0, -1, 0) : new Vector3(-place.x(), -place.y(), 2);
        Vector3 fading = new Vector3(oneIn(2) ? 0 : spread(-2, 0), spread(-2, 0), oneIn(2) ? 0 : spread(-2, 0));
        return new Light(
                among(LightType.values()).id(), color(), color(), Color.ZERO, place, direction, 50, 1, fading, 1, 2);
    }

    private void combine(StateBuilder state, int stage) {
        TextureOp op = oneIn(2) ? TextureOp.MODULATE : oneIn(6) ? TextureOp.BUMPENVMAP : among(TextureOp.values());
        state.set(stage, StageState.COLOROP, op).set(stage, StageState.ALPHAOP, among(TextureOp.values()));
        for (StageState argument :
                List.of(StageState.COLORARG0, StageState.COLORARG2, StageState.ALPHAARG1, StageState.RESULTARG)) {
            if (oneIn(4)) {
                state.set(
                        stage,
                        argument,
                        among(TextureArg.values()).id() | (oneIn(4) ? TextureArg.ALPHAREPLICATE.id() : 0));
            }
        }
        state.set(stage, StageState.BUMPENVMAT00, Float.floatToRawIntBits(spread(-2, 0.5)));
    }

    private void sample(StateBuilder state, int stage) {
        if (!oneIn(5)) {
            Texture texture = TEXTURES.get(random.nextInt(TEXTURES.size()));
            Props.sampling(state, stage, texture, oneIn(4) ? among(TextureFilter.values()) : TextureFilter.LINEAR);
        }
        state.set(stage, SamplerState.MIPFILTER, among(TextureFilter.NONE, TextureFilter.POINT, TextureFilter.LINEAR))
                .set(stage, SamplerState.MAXANISOTROPY, among(1, 8))
                .set(stage, SamplerState.MIPMAPLODBIAS, Float.floatToRawIntBits(among(0f, 0f, -1f, 3f)))
                .set(stage, SamplerState.ADDRESSU, among(TextureAddress.values()))
                .set(
                        stage,
                        StageState.TEXCOORDINDEX,
                        oneIn(3) ? among(TexCoordSource.values()).id() : 0);
        if (oneIn(3)) {
            int count = among(TextureTransform.COUNT2, TextureTransform.COUNT3).id();
            float[] scaled = Matrices.scaling(spread(-2, 2), spread(-2, 2), spread(-2, 0));
            state.set(stage, StageState.TEXTURETRANSFORMFLAGS, count | (oneIn(3) ? TextureTransform.PROJECTED.id() : 0))
                    .transform(
                            TransformState.TEXTURE0 + stage,
                            Matrices.multiply(scaled, Matrices.rotation(2, spread(-1, 0))));
        }
    }

    private Color color() {
        float brightness = oneIn(4) ? spread(0, 1.5) : 1;
        return new Color(
                brightness, brightness * random.nextFloat(), brightness * random.nextFloat(), random.nextFloat());
    }

    /** A number between two powers of ten. */
    private float spread(double from, double to) {
        return (float) StrictMath.pow(10, random.nextDouble(from, to));
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    @SafeVarargs
    private <T> T among(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
