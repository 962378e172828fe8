package io.github.w3cs.tck.rules;

import io.github.w3cs.codec.DropReason;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.tck.harness.Link;
import io.github.w3cs.tck.harness.Needs;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Movie;
import io.github.w3cs.tck.streams.Passes;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Surfaces;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.tck.units.Units;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 8.12 to 8.16 and 11.10: surfaces and queries. */
@Needs(capabilities = Capability.RENDER_TARGETS)
interface SurfaceRules extends Suite {
    Surface COLOR = new Surface(1, SurfaceFormat.A8R8G8B8, 4, 4);
    Surface OTHER = new Surface(2, SurfaceFormat.A8R8G8B8, 4, 4);
    Surface DEPTH = new Surface(3, SurfaceFormat.D24S8, 4, 4);

    @Property(tries = 20)
    default void rule_8_12_surfacesStayBoundUntilTheyAreUnset(@ForAll Dice dice) {
        Script script = Script.open(dice);
        int sampler = dice.among(0, State.SAMPLERS - 1, State.STAGES);
        Sketch frame = script.frame().targets(Surfaces.targets(dice)).clear();
        frame.sample(sampler, Surfaces.sampleable(dice, dice.among(1, Integer.MIN_VALUE)))
                .anything();
        frame.targets(Surfaces.targets(dice))
                .clear()
                .sample(sampler, null)
                .clear()
                .targets(null)
                .clear();
        frame.targets(Surfaces.targets(dice)).restart().clear().targets(Surfaces.targets(dice));
        verify(script.shows(frame).shows(script.frame().clear()));
    }

    @Property(tries = 10)
    default void rule_8_12_frameAfterALostOneLoadsItsOwnContent(@ForAll Dice dice) {
        Texels content = Surfaces.content(dice, 1, COLOR);
        Script script = Script.wire(dice).apply(content.create());
        script.frame()
                .load(COLOR, content)
                .targets(Targets.of(COLOR, null))
                .clear()
                .seal();
        script.apply(content.fill(0));
        verify(script.shows(script.frame().load(COLOR, content).sample(1, COLOR).clear()));
    }

    @Needs(
            value = Feature.ENCODE,
            capabilities = {Capability.RENDER_TARGETS, Capability.MORE_TEXTURES})
    @Property(tries = 6)
    default void rule_8_12_contentThatOutlivesItsFrameSurvivesLoss(@ForAll Dice dice) {
        List<Frame> frames = new Movie(dice)
                .frames(dice.between(6, 16)).stream().map(new Passes(dice)::of).toList();
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link link = Link.from(setup(), options, dice.below(4))) {
                // The link holds each frame that it does not lose, with the texels that it loads, to the original.
                frames.forEach(frame -> link.send(frame, frame.number() % 3 == 0 || dice.oneIn(4)));
                link.encoder().requestRecovery();
                link.replaceReceiversWithLateJoiners();
                link.send(frames.getLast().withNumber(frames.getLast().number() + 1));
            }
        }
    }

    @Needs(
            value = Feature.ENCODE,
            capabilities = {Capability.RENDER_TARGETS, Capability.MORE_TEXTURES, Capability.SHADERS})
    @Property(tries = 1)
    default void rule_12_1_shadowSceneComesBack(@ForAll Dice dice) {
        List<Frame> frames = new ShadowScene(10, 12, 64, 48).toList();
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link link = Link.from(setup(), options, 2)) {
                frames.forEach(frame -> link.send(frame, dice.oneIn(4)));
            }
        }
    }

    @Property(tries = 10)
    default void rule_8_2_surfaceSlotsEndWhereTheySay(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = dice.flip()
                ? script.frame().targets(Targets.of(COLOR, DEPTH)).changeLast(last -> last.plus("index", 1))
                : script.frame()
                        .sample(State.SAMPLERS - 1, dice.flip() ? null : COLOR)
                        .changeLast(last -> last.plus("sampler", 1));
        verify(script.refuses(frame, Rule.STATE_SLOT));
    }

    @Property(tries = 20)
    default void rule_8_13_copyIsKeptAndTakesNoState(@ForAll Dice dice) {
        Script script = Script.open(dice).sized(9, 7).greet();
        Copy resolve = Copy.whole(
                Surfaces.flat(1, SurfaceFormat.R16F, 3, 3, 4).image(),
                Surface.backBuffer(9, 7).image(),
                TextureFilter.LINEAR);
        verify(script.shows(
                script.frame().anything().then(Surfaces.copy(dice)).clear().then(resolve)));
    }

    @Property
    default void rule_8_13_impossibleCopyIsRefused(@ForAll Dice dice) {
        RawRecord color = Surfaces.record(Copy.whole(COLOR.image(), OTHER.image(), TextureFilter.POINT));
        RawRecord depth =
                color.with("source.format", SurfaceFormat.D16.id()).with("target.format", SurfaceFormat.D16.id());
        String role = dice.flip() ? "target." : "source.";
        RawRecord bad = dice.pick(List.of(
                color.plus(role + "right", 1),
                color.with(role + "top", dice.among(-1, 4)),
                color.with("filter", dice.among(0, 3, 4)),
                color.with(role + "face", dice.among(1, -1)),
                color.with(role + "mipLevel", 1),
                color.with("target.id", COLOR.id()),
                Surfaces.spoilt(dice, color, role),
                color.with(role + "format", SurfaceFormat.D16.id()),
                depth.with(role + "format", SurfaceFormat.D24S8.id()),
                depth.with(role + "samples", 2),
                depth.with(role + "left", 1)));
        Script script = Script.open(dice);
        verify(script.refuses(script.frame().add(bad), Rule.SURFACE_COPY));
    }

    @Needs(capabilities = {Capability.RENDER_TARGETS, Capability.MORE_TEXTURES})
    @Property(tries = 20)
    default void rule_8_14_loadTakesTheTextureOfStageZeroAndLeavesItBound(@ForAll Dice dice) {
        Surface surface = Surfaces.any(dice, 1);
        Texels content = Surfaces.content(dice, 1, surface);
        Script script = Script.open(dice).apply(content.create(), content.fill(0));
        verify(script.shows(script.frame().anything().load(surface, content).clear()));
    }

    @Property(tries = 20)
    default void rule_8_14_loadFromATextureThatDoesNotFitIsRefused(@ForAll Dice dice) {
        Texels content = Surfaces.content(dice, 1, COLOR);
        Script script = Script.open(dice).apply(content.create());
        RawRecord load = Surfaces.record(new Load(COLOR, content.texture()));
        Sketch frame = script.frame().bind(0, content);
        if (dice.oneIn(6)) {
            frame.restart().add(load);
        } else {
            frame.add(dice.pick(List.of(
                    load.plus("width", 1),
                    load.plus("height", -1),
                    load.with("mipLevels", 2),
                    load.with("shape", Layers.Shape.CUBE.id()),
                    load.with("format", dice.among(SurfaceFormat.X8R8G8B8.id(), SurfaceFormat.D24X8.id())),
                    Surfaces.spoilt(dice, load, ""))));
        }
        verify(script.refuses(frame, Rule.SURFACE_LOAD));
    }

    @Needs(capabilities = Capability.QUERIES)
    @Property(tries = 10)
    default void rule_8_15_queriesKeepTheirPlaces(@ForAll Dice dice) {
        Script script = Script.open(dice);
        Sketch frame = script.frame();
        for (int left = dice.between(1, 2); left > 0; left--) {
            int id = dice.word();
            frame.then(new Query(Query.Kind.BEGIN, id)).anything().then(new Query(Query.Kind.EVENT, dice.word()));
            frame.then(new Query(Query.Kind.END, id)).clear();
        }
        verify(script.shows(frame));
    }

    @Needs(capabilities = Capability.QUERIES)
    @Property(tries = 4)
    default void rule_8_15_unknownKindOfQueryIsRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        verify(script.refuses(script.frame().add(RawRecord.of(Opcode.QUERY, dice.among(0, 4, -1), 1)), Rule.QUERY));
    }

    @Needs(Feature.ENCODE)
    @Property(tries = 2)
    default void rule_10_2_peerWithoutThemGetsNoQueriesAndNoFrameWithSurfaces(@ForAll Dice dice) {
        Frame plain = new Movie(dice).frames(1).getFirst();
        List<Command> commands = new ArrayList<>(plain.commands());
        commands.add(new Query(Query.Kind.EVENT, 1));
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link link = Link.from(setup(), options.withCapabilities(Set.of()), 1)) {
                link.refuses(plain.withCommands(List.of(Surfaces.copy(dice))), Rule.CAPABILITY);
                link.send(plain.withCommands(commands));
            }
        }
    }

    @Property
    default void rule_8_16_bindingsThatDoNotGoTogetherAreRefused(@ForAll Dice dice) {
        Script script = Script.open(dice);
        List<RawRecord> good = script.frame()
                .targets(Targets.of(COLOR, DEPTH))
                .sample(0, OTHER)
                .records();
        RawRecord color = good.get(1);
        RawRecord depth = good.get(1 + Targets.MAX_COLORS);
        RawRecord sampled = good.getLast();
        RawRecord second = color.with("index", 1).with("id", 7);
        RawRecord bad = dice.pick(List.of(
                sampled.with("id", dice.among(COLOR.id(), 0)),
                sampled.with("samples", 2),
                sampled.with("format", SurfaceFormat.D16.id()),
                Surfaces.spoilt(dice, sampled, ""),
                Surfaces.spoilt(dice, color, ""),
                color.with("format", dice.among(0, SurfaceFormat.D16.id())),
                color.with(dice.flip() ? "face" : "mipLevel", 1),
                color.with("index", 1),
                second.with("index", 2),
                second.plus("width", 1),
                depth.plus("height", 1),
                depth.with("samples", 2),
                depth.with("format", SurfaceFormat.R32F.id())));
        Sketch frame = script.frame().add(color, depth, sampled, bad).clear();
        verify(script.refuses(frame, Rule.FRAME_CONSISTENCY));
    }

    @Property(tries = 10)
    default void rule_8_16_backBufferOfAnotherSizeIsRefusedAndLeavesNoBlob(@ForAll Dice dice) {
        Script script = Script.wire(dice).sized(4, 4).greet();
        Blob content = Meshes.content(dice);
        Sketch frame = script.frame().as(FrameRole.RECOVERY).define(1, content).targets(Targets.back(4, 4));
        if (dice.flip()) {
            frame.changeLast(depth -> depth.with("format", 0))
                    .change(-1 - Targets.MAX_COLORS, color -> color.plus("width", 1));
        } else {
            frame.add(Surfaces.record(
                    Copy.whole(COLOR.image(), Surface.backBuffer(4, 3).image(), TextureFilter.POINT)));
        }
        script.refuses(frame.clear(), Rule.FRAME_CONSISTENCY);
        verify(script.drops(script.frame().point(1, content), DropReason.MISSING_BLOB));
    }

    @Needs(capabilities = Capability.QUERIES)
    @Property
    default void rule_8_16_queriesThatDoNotPairUpAreRefused(@ForAll Dice dice) {
        RawRecord begin = Surfaces.record(new Query(Query.Kind.BEGIN, 1));
        RawRecord end = Surfaces.record(new Query(Query.Kind.END, 1));
        Script script = Script.plain(dice);
        Sketch frame = script.frame();
        dice.pick(List.of(
                        List.of(begin),
                        List.of(end),
                        List.of(begin, end.with("id", 2)),
                        List.of(begin, begin, end),
                        List.of(begin, end, end)))
                .forEach(frame::add);
        verify(script.refuses(frame, Rule.FRAME_CONSISTENCY));
    }

    @Property(tries = 20)
    default void rule_11_10_frameMayNameItsSurfacesAndNoMore(@ForAll Dice dice) {
        Surface cube = new Surface(4, SurfaceFormat.R16F, 2, 2, Layers.CUBE, 2, 1);
        Surface smooth = Surfaces.flat(5, SurfaceFormat.A8R8G8B8, 4, 4, 2);
        int bytes = 2 * 4 * 4 * 4 + 6 * (2 * 2 + 1) * 2 + 4 * 4 * 2 * 4;
        Limit limit = dice.pick(List.of(Limit.SURFACES, Limit.SURFACE_BYTES, Limit.TEXTURE_SIZE));
        int excess = dice.below(2);
        Script script = Script.open(dice).limit(limit, (limit == Limit.SURFACE_BYTES ? bytes : 4) - excess);
        Sketch frame = script.frame()
                .targets(Targets.of(COLOR, DEPTH))
                .sample(0, cube)
                .clear()
                .sample(1, OTHER);
        frame.then(Copy.whole(smooth.image(), COLOR.image(), TextureFilter.POINT));
        verify(excess == 0 ? script.shows(frame) : script.refuses(frame, limit.rule()));
    }

    @Needs(value = Feature.ENCODE, capabilities = Capability.RENDER_TARGETS)
    @Property(tries = 2)
    default void rule_12_3_frameWithTooManySurfacesIsRefused(@ForAll Dice dice) {
        Limits limits = Limits.BASELINE.with(dice.flip() ? Limit.SURFACE_BYTES : Limit.SURFACES, 1);
        Frame frame = new Frame(1, 4, 4, List.of(Surfaces.copy(dice)));
        for (EncoderOptions options : Link.forms(testee())) {
            try (Link link = Link.from(setup(), options.withLimits(limits), 1)) {
                link.refuses(frame, Rule.LIMIT_SURFACES);
                link.send(frame.withCommands(List.of()));
            }
        }
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = {Capability.RENDER_TARGETS, Capability.QUERIES})
    @Property(tries = 10)
    default void rule_15_1_copiesLoadsAndQueriesAreCallsOfTheirRecords(@ForAll Dice dice) {
        Units units = new Units(dice);
        Texels content = Surfaces.content(dice, 1, COLOR);
        units.script().apply(content.create(), content.fill(0));
        Command command = dice.pick(List.of(
                Surfaces.copy(dice), new Load(COLOR, content.texture()), new Query(Query.Kind.EVENT, dice.word())));
        Units.FrameUnit frame = units.odd(Surfaces.record(command).call(), Map.of(0, 1));
        frame.frame().meaning(List.of(command));
        verify(units.script().shows(frame.sketch()));
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = {Capability.RENDER_TARGETS, Capability.QUERIES})
    @Property(tries = 10)
    default void rule_15_1_callThatItsRecordCouldNotBeIsRefused(@ForAll Dice dice) {
        RawRecord copy = Surfaces.record(Surfaces.copy(dice));
        RawRecord load =
                Surfaces.record(new Load(COLOR, Surfaces.content(dice, 1, COLOR).texture()));
        RawRecord bad = dice.pick(List.of(copy.with("source.left", -1), load, RawRecord.of(Opcode.QUERY, 4, 1)));
        Units units = new Units(dice);
        verify(units.script()
                .deliver(units.odd(bad.call(), Map.of()).sketch().seal(), UnitRules.refusal(Rule.COMMAND_CALL)));
    }

    @Needs(
            value = {Feature.DECODE, Feature.PROTOCOL_2},
            capabilities = Capability.QUERIES)
    @Property(tries = 10)
    default void rule_8_16_unitThatIsRefusedStaysOutOfTheHistory(@ForAll Dice dice) {
        Units units = new Units(dice);
        Units.FrameUnit open =
                units.odd(Surfaces.record(new Query(Query.Kind.BEGIN, 1)).call(), Map.of());
        units.script().deliver(open.sketch().seal(), UnitRules.refusal(Rule.FRAME_CONSISTENCY));
        verify(units.script()
                .drops(units.frame(FrameRole.DEPENDENT, open.unit(), 0).sketch(), DropReason.MISSING_UNIT));
    }
}
