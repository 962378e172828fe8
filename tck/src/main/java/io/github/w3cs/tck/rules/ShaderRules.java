package io.github.w3cs.tck.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fixtures.shaded.ShaderScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Motion;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 7.7, 8.10 and 8.11, and what the capabilities of shaders, clip planes and more textures add to others. */
interface ShaderRules extends Suite {
    List<Opcode> SHADER_SETTERS = List.of(Opcode.SET_VERTEX_SHADER, Opcode.SET_PIXEL_SHADER);

    @Needs(capabilities = Capability.MORE_TEXTURES)
    @Property
    default void rule_7_7_levelsAreTheirImagesStacked(@ForAll Dice dice) {
        Texels texels = Texels.layered(dice, 1);
        Script script = Script.open(dice).apply(texels.create());
        script.shows(script.frame().sample(texels)).apply(texels.fill(0), texels.update(), texels.update());
        verify(script.shows(script.frame().sample(texels)));
    }

    @Needs(capabilities = Capability.MORE_TEXTURES)
    @Property
    default void rule_7_7_impossibleShapeIsRefused(@ForAll Dice dice) {
        RawRecord cube = new Texels(dice, 1, TextureFormat.L8, 4, 4, Layers.CUBE, 3).create();
        RawRecord volume = cube.with("shape", Layers.Shape.VOLUME.id());
        RawRecord bad = dice.pick(List.of(
                cube.with("height", 8),
                cube.with("depth", 6),
                cube.with("shape", dice.among(0, 2, 6)),
                cube.with("format", 0),
                cube.with("id", 0),
                volume.with("depth", 0),
                volume.with("depth", 8).with("mipLevels", 5)));
        verify(Script.open(dice).endsWith(Rule.ANY_TEXTURE, bad));
    }

    @Needs(capabilities = Capability.MORE_TEXTURES)
    @Property(tries = 2)
    default void rule_11_8_everyImageCountsAsStorage(@ForAll Dice dice) {
        RawRecord volume = new Texels(dice, 1, TextureFormat.A32B32G32R32F, 1, 1, Layers.volume(1), 1).create();
        RawRecord huge = volume.with("width", 2048).with("height", 2048).with("depth", 2048);
        verify(Script.open(dice).endsWith(Rule.LIMIT_STORAGE, huge));
    }

    @Property(tries = 2)
    default void rule_7_3_formatOfACapabilityIsRefused(@ForAll Dice dice) {
        RawRecord create = Texels.square(dice, 1, 1).create().with("format", TextureFormat.V16U16.id());
        verify(Script.open(dice).endsWith(Rule.TEXTURE_CREATE, create));
    }

    @Needs(capabilities = {Capability.SHADERS, Capability.CLIP_PLANES})
    @Property(tries = 2)
    default void rule_8_2_constantsAndPlanesKeepEveryBitAndEndWhereTheySay(@ForAll Dice dice) {
        Script script = Script.open(dice);
        for (StateKind kind : EnumSet.range(StateKind.VERTEX_FLOAT, StateKind.CLIP_PLANE)) {
            Sketch frame = script.frame();
            IntStream.range(0, kind.slots()).forEach(slot -> frame.set(kind, slot));
            script.shows(frame.clear().restart().clear());
            String key = Opcode.setterOf(kind).fields().getFirst().name();
            script.refuses(
                    script.frame().set(kind, kind.slots() - 1).changeLast(last -> last.plus(key, 1)), Rule.STATE_SLOT);
        }
        verify(script);
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property(tries = 20)
    default void rule_8_2_tailOfFloatsSetsTheNextConstantsUpToTheLast(@ForAll Dice dice) {
        StateKind kind = dice.flip() ? StateKind.PIXEL_FLOAT : StateKind.VERTEX_FLOAT;
        int count = dice.among(2, 3, 24);
        Script script = Script.open(dice);
        script.shows(run(script.frame(), kind, kind.slots() - count, count).clear());
        Sketch beyond = run(script.frame(), kind, kind.slots() - count, count);
        verify(script.refuses(
                beyond.changeLast(last -> dice.flip() ? last.with("index", -1) : last.plus("index", 1)),
                Rule.STATE_SLOT));
    }

    /** Sets some slots in a row, and joins their records. */
    private static Sketch run(Sketch frame, StateKind kind, int first, int count) {
        frame.set(kind, first);
        for (int slot = first + 1; slot < first + count; slot++) {
            byte[] next = frame.set(kind, slot).records().removeLast().payload();
            frame.changeLast(run ->
                    run.withPayload(Bytes.join(run.payload(), Arrays.copyOfRange(next, Integer.BYTES, next.length))));
        }
        return frame;
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_4_shadersHaveTwelveMoreSamplers(@ForAll Dice dice) {
        Texels texels = Texels.square(dice, 1, 2);
        Script script = Script.open(dice).apply(texels.create(), texels.fill(0));
        script.shows(script.frame()
                .bind(dice.between(State.STAGES, State.SAMPLERS - 1), texels)
                .clear());
        Sketch beyond = script.frame().bind(State.SAMPLERS - 1, texels).changeLast(last -> last.plus("sampler", 1));
        verify(script.refuses(beyond, Rule.STATE_SLOT));
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_10_shaderIsAnyBytesUntilItIsUnbound(@ForAll Dice dice) {
        Blob lasting = Blob.adopt(dice.bytes(dice.below(40)));
        Blob own = Blob.adopt(dice.bytes(dice.below(40)));
        Script script = Script.open(dice);
        int lastingId = script.newId();
        int ownId = script.newId();
        Sketch frame = script.apply(Blobs.raw(lastingId, lasting)).frame().add(Blobs.raw(ownId, own));
        frame.shader(dice.pick(SHADER_SETTERS), lastingId, lasting).clear();
        frame.shader(dice.pick(SHADER_SETTERS), ownId, own).anything();
        frame.shader(dice.pick(SHADER_SETTERS), 0, null).clear().restart().clear();
        verify(script.shows(frame).shows(script.frame().clear()));
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_10_frameWithoutItsShaderIsDropped(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame()
                .shader(dice.pick(SHADER_SETTERS), script.newId(), null)
                .clear();
        verify(script.drops(frame, DropReason.MISSING_BLOB));
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_11_laterOfDeclarationAndFvfHolds(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().draw(Meshes.unindexed(dice)).draw(Meshes.declared(dice));
        verify(script.shows(frame.draw(Meshes.declared(dice)).draw(Meshes.unindexed(dice))));
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_11_impossibleDeclarationIsRefused(@ForAll Dice dice) {
        int[] bad = dice.pick(List.of(
                new int[] {0},
                new int[] {1, 2},
                new int[] {1, 17 << 16},
                new int[] {1, 14 << 24},
                new int[] {1, 1020 | 1 << 16},
                new int[] {2, 0, 4}));
        Script script = Script.open(dice);
        verify(script.refuses(
                script.frame().add(RawRecord.of(Opcode.SET_VERTEX_DECLARATION, bad)), Rule.VERTEX_DECLARATION));
    }

    @Needs(capabilities = Capability.SHADERS)
    @Property
    default void rule_8_11_strideThatCutsAnElementIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame().draw(Meshes.declared(dice));
        verify(script.refuses(
                frame.change(DrawRules.STREAM_SOURCE, source -> source.with("stride", 3)), Rule.DRAW_SETUP));
    }

    @Needs(
            value = Feature.ENCODE,
            capabilities = {Capability.SHADERS, Capability.CLIP_PLANES, Capability.MORE_TEXTURES})
    @Property(tries = 4)
    default void rule_12_1_framesWithShadersComeBackExactly(@ForAll Dice dice) {
        List<Frame> frames = new ArrayList<>(dice.pick(ShaderScene.class).frames(2, 64, 48));
        Texels texels = Texels.layered(dice, 1);
        StateBuilder state = State.builder();
        // Frames without shaders lie between, and vertices drift so that an encoder is tempted to round them.
        for (Frame plain : Movie.of(dice, Motion.DRIFT).frames(8)) {
            texels.update();
            state.texture(dice.below(State.SAMPLERS), texels.texture())
                    .setVectors(StateKind.CLIP_PLANE, dice.below(6), dice.word(), 0, 0, 1)
                    .vertexShader(Blob.adopt(dice.bytes(8)));
            List<Command> commands = new ArrayList<>(List.of(Meshes.declared(dice)));
            plain.draws().forEach(draw -> commands.add(draw.withState(state.build())));
            frames.add(new Frame(frames.size() + 1, 64, 48, dice.oneIn(4) ? plain.commands() : commands));
        }
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link link = Link.from(setup(), options, 1)) {
                frames.forEach(frame -> link.send(frame, dice.oneIn(5)));
                assertThat(link.decoded()).isNotEmpty();
            }
        }
    }
}
