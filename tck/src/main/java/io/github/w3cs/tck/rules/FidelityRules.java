package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Fidelity;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureTransform;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Light;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.tck.testee.Feature;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The parts of rule 12.1 that bound an error by its effect. The effects are worked out from the rule's words. */
@Needs(Feature.ENCODE)
interface FidelityRules extends Suite {
    double HALF_A_LEVEL = 0.5 / 255;
    int TEXTURE_SIDE = 8;

    // Bytes into a vertex of Meshes.LIT.
    int NORMAL = 12;
    int COORDINATES = 28;

    /** Reads what shows of the vertex that starts at a byte. */
    interface Effect {
        double of(Blob vertices, int at);
    }

    @Property(tries = 3)
    default void rule_12_1_coordinatesAreBoundInTexels(@ForAll Dice dice) {
        int scale = dice.among(64, 1, 1000);
        State state = filtered(dice)
                .set(0, StageState.TEXTURETRANSFORMFLAGS, TextureTransform.COUNT2)
                .transform(TransformState.TEXTURE0, Matrices.scaling(scale, scale, 1))
                .build();
        hold(
                dice,
                state,
                HALF_A_LEVEL,
                (vertices, at) -> (double) vertices.floatAt(at + COORDINATES) * scale * TEXTURE_SIDE);
    }

    @Property(tries = 2)
    default void rule_12_1_coordinatesAreExactWhereAPixelCanJump(@ForAll Dice dice) {
        for (StateBuilder state : List.of(
                filtered(dice).set(0, SamplerState.MAGFILTER, TextureFilter.POINT),
                filtered(dice)
                        .set(RenderState.ALPHATESTENABLE, true)
                        .set(RenderState.ALPHAFUNC, CompareFunc.GREATER))) {
            hold(dice, state.build(), 0, (vertices, at) -> vertices.floatAt(at + COORDINATES));
        }
    }

    @Property(tries = 3)
    default void rule_12_1_normalsAreBoundInLevelsOfTheLitColour(@ForAll Dice dice) {
        // The light is white and shines along z, and so is the colour of the vertices.
        int shrink = dice.among(500, 1, 20);
        StateBuilder state = State.builder()
                .light(0, Light.DEFAULT)
                .enableLight(0, true)
                .transform(TransformState.WORLD, Matrices.scaling(1f / shrink, 1f / shrink, 1f / shrink));
        hold(
                dice,
                state.build(),
                HALF_A_LEVEL,
                (vertices, at) -> Math.clamp(-shrink * (double) vertices.floatAt(at + NORMAL + 2 * Float.BYTES), 0, 1));
        hold(dice, state.set(RenderState.NORMALIZENORMALS, true).build(), HALF_A_LEVEL, (vertices, at) -> {
            double z = vertices.floatAt(at + NORMAL + 2 * Float.BYTES);
            double across = Math.hypot(vertices.floatAt(at + NORMAL), vertices.floatAt(at + NORMAL + Float.BYTES));
            return Math.max(0, -z / Math.hypot(across, z));
        });
    }

    @Property(tries = 2)
    default void rule_12_1_thePictureFidelityKeepsItsPromises(@ForAll Dice dice) {
        List<Frame> scene = new DemoScene(dice.below(100), 10, 3, 320, 180).toList();
        for (EncoderOptions options : Link.forms(testee())) {
            for (List<Frame> frames : List.of(scene, new Movie(dice).frames(12))) {
                try (Link link = Link.from(setup(), options.withFidelity(Fidelity.PICTURE), dice.below(4))) {
                    frames.forEach(frame -> link.send(frame, dice.oneIn(6)));
                }
            }
        }
    }

    private static StateBuilder filtered(Dice dice) {
        Texels texels = Texels.square(dice, 1, TEXTURE_SIDE);
        texels.fill(0);
        return State.builder()
                .set(RenderState.LIGHTING, false)
                .texture(0, texels.texture())
                .set(0, SamplerState.MINFILTER, TextureFilter.LINEAR)
                .set(0, SamplerState.MAGFILTER, TextureFilter.LINEAR);
    }

    /** Each blob is drawn first where none of it shows, and in the next frame under the state. */
    private void hold(Dice dice, State state, double most, Effect effect) {
        State blind = State.builder().set(RenderState.LIGHTING, false).build();
        for (EncoderOptions options : Link.forms(testee())) {
            Random noise = dice.noise();
            try (Link link = Link.from(setup(), options, 1)) {
                for (int number = 1; number < 8; number += 2) {
                    Blob sent = smallFloats(noise);
                    link.send(new Frame(
                            number,
                            64,
                            64,
                            List.of(Meshes.points(Meshes.LIT, sent).withState(blind))));
                    link.send(new Frame(
                            number + 1,
                            64,
                            64,
                            List.of(Meshes.points(Meshes.LIT, sent).withState(state))));
                    Blob shown = link.lastShown().draws().getFirst().vertices();
                    for (int at = 0; at < sent.size(); at += Meshes.LIT.stride()) {
                        assertThat(Math.abs(effect.of(shown, at) - effect.of(sent, at)))
                                .as("the effect of the error in protocol %d", options.protocol())
                                .isLessThanOrEqualTo(most);
                    }
                }
            }
        }
    }

    /** White vertices at the origin, whose normals and coordinates are about as small as the tolerances. */
    private static Blob smallFloats(Random noise) {
        ByteBuffer vertices = ByteBuffer.allocate(40 * Meshes.LIT.stride()).order(ByteOrder.LITTLE_ENDIAN);
        while (vertices.hasRemaining()) {
            int at = vertices.position() % Meshes.LIT.stride();
            int small = Float.floatToRawIntBits(noise.nextFloat(-0.002f, 0.002f));
            vertices.putInt(at < NORMAL ? 0 : at == COORDINATES - Integer.BYTES ? -1 : small);
        }
        return Blob.adopt(vertices.array());
    }
}
