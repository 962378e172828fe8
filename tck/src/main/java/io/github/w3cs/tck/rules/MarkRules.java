package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Surfaces;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 8.17 and 8.18: the words in free states that mark depth samplers and instances. */
interface MarkRules extends Suite {
    Surface SHADOWS = new Surface(3, SurfaceFormat.D24S8, 4, 4);

    private static Sketch marking(Script script, int sampler, String word) {
        int letters = ByteBuffer.wrap(word.getBytes(StandardCharsets.US_ASCII))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        return script.frame().set(StateKind.SAMPLER, StateKind.SAMPLER.slot(sampler, 14), new int[] {letters});
    }

    private static EncoderOptions without(EncoderOptions options, Capability lacking) {
        return options.withCapabilities(EnumSet.complementOf(EnumSet.of(lacking)));
    }

    @Needs(capabilities = {Capability.RENDER_TARGETS, Capability.DEPTH_TEXTURES})
    @Property(tries = 12)
    default void rule_8_17_depthIsSampledUnderEachWord(@ForAll Dice dice) {
        Script script = Script.open(dice);
        String word = dice.pick(List.of("CMPR", "CM16", "CM24", "DPTH", "DRED", "GET4"));
        verify(script.shows(marking(script, 1, word).sample(1, SHADOWS).clear()));
    }

    @Needs(capabilities = {Capability.RENDER_TARGETS, Capability.DEPTH_TEXTURES})
    @Property(tries = 12)
    default void rule_8_17_depthUnderAnotherWordOrWhileATargetIsRefused(@ForAll Dice dice) {
        Script script = Script.plain(dice);
        RawRecord sampled =
                RawRecord.of(Opcode.SET_SAMPLED_SURFACE, new Bytes().u32(1).u32(Surfaces.words(SHADOWS)));
        Sketch frame = switch (dice.below(3)) {
            case 0 -> marking(script, 1, "cmpr");
            case 1 -> marking(script, 0, "CMPR");
            default ->
                marking(script, 1, "CMPR").targets(Targets.of(new Surface(1, SurfaceFormat.A8R8G8B8, 4, 4), SHADOWS));
        };
        verify(script.refuses(frame.add(sampled).clear(), Rule.FRAME_CONSISTENCY));
    }

    @Needs(
            value = Feature.ENCODE,
            capabilities = {Capability.RENDER_TARGETS, Capability.DEPTH_TEXTURES})
    @Property(tries = 2)
    default void rule_8_17_depthSamplerGoesOnlyToAPeerThatHasThem(@ForAll Dice dice) {
        int sampler = dice.below(State.STAGES);
        State state = DepthSampling.COMPARE
                .set(State.builder().surface(sampler, SHADOWS), sampler)
                .build();
        var frame = new Frame(1, 4, 4, List.of(new Clear(state, Clear.TARGET, 0, 1, 0)));
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link having = Link.from(setup(), options, 1)) {
                having.send(frame);
            }
            try (Link lacking = Link.from(setup(), without(options, Capability.DEPTH_TEXTURES), 1)) {
                lacking.refuses(frame, Rule.CAPABILITY);
            }
        }
    }

    @Needs(
            value = Feature.ENCODE,
            capabilities = {Capability.SHADERS, Capability.INSTANCING})
    @Property(tries = 4)
    default void rule_8_18_instancesStayExactOrBecomeADrawEach(@ForAll Dice dice) {
        int count = 1 + dice.below(9);
        VertexLayout layout = VertexLayout.of(Fvf.XYZ | Fvf.NORMAL | 2 * Fvf.TEX1);
        Draw data = Meshes.points(layout, Meshes.floats(dice, layout, count));
        List<Command> commands = List.of(
                data.withState(Instancing.DATA.set(State.builder()).build()),
                Meshes.indexed(dice, Meshes.LIT, 5)
                        .withState(Instancing.MESH.set(State.builder()).build()));
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link having = Link.from(setup(), options, 1)) {
                having.send(new Frame(1, 4, 4, commands));
                assertThat(having.lastShown().commands()).isEqualTo(commands);
            }
            try (Link lacking = Link.from(setup(), without(options, Capability.INSTANCING), 1)) {
                lacking.send(new Frame(1, 4, 4, commands));
                assertThat(lacking.lastShown().draws())
                        .hasSize(count)
                        .allMatch(draw -> Instancing.of(draw.state()) == Instancing.NONE);
            }
        }
    }
}
