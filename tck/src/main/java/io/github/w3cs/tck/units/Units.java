package io.github.w3cs.tck.units;

import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.tck.streams.Texels;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.FrameRole;
import io.github.w3cs.wire.Opcode;
import io.github.w3cs.wire.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A version 2 session, with the history as its sender counts it. Units are made first, and then kept or not. */
public final class Units {
    private static final int UNIT_BYTES = 98_304;

    /** A frame unit, and the frame that carries it. */
    public record FrameUnit(Unit unit, Sketch frame) {
        /** The frame with the unit as it is now. */
        public Sketch sketch() {
            return frame.carrying(unit.bytes());
        }
    }

    private final Dice dice;
    private final Script script;
    private final List<Unit> history = new ArrayList<>();
    private final List<Texture> textures = new ArrayList<>();
    private final List<Blob> shaders = new ArrayList<>();
    private boolean rectangles;
    private boolean stateless;
    private boolean copiesIndices;
    private @Nullable Bound toBreak;
    private int epoch;
    private int serial;
    private int frameNumber;

    public Units(Dice dice) {
        this.dice = dice;
        this.script = Script.ofVersion2(dice);
        newEpoch();
    }

    public Script script() {
        return script;
    }

    /** Gives commands two textures to bind, and lets them use rectangles and shaders if the testee knows those. */
    public Units furnished(Set<String> features) {
        for (int id = 1; id <= 2; id++) {
            Texels texels = Texels.square(dice, id, id);
            script.apply(texels.create(), texels.fill(0));
            textures.add(texels.texture());
        }
        rectangles = features.contains(Capability.CLEAR_RECTANGLES.key());
        while (shaders.size() < 2
                && features.containsAll(Set.of(Capability.SHADERS.key(), Capability.CLIP_PLANES.key()))) {
            shaders.add(Blob.adopt(dice.bytes(4 + shaders.size())));
            script.apply(Blobs.raw(shaders.size(), shaders.getLast()));
        }
        return this;
    }

    /** From now on indices are often copies (rule 15.2). */
    public Units copyingIndices() {
        copiesIndices = true;
        return this;
    }

    /** From now on each unit stops where it first can break this bound. */
    public void breaking(Bound bound) {
        toBreak = bound;
    }

    /** Forgets the history, as the recovery that must follow will. */
    public Units newEpoch() {
        history.clear();
        epoch += dice.among(1, 1, 200, 1 << 22);
        serial = dice.among(0, 0, 126, 1 << 21) - 1;
        return this;
    }

    /** The next frame as one of version 1. */
    public Sketch records() {
        frameNumber += dice.among(1, 1, 3);
        return script.numberNextFrame(frameNumber).frame();
    }

    public FrameUnit frame(FrameRole role) {
        return frame(role, anyBase(), dice.among(2, 1, 3, 5, 0));
    }

    public FrameUnit frame(FrameRole role, @Nullable Unit base, int commands) {
        return frame(role, base, commands, new UnitOptions(textures, shaders, rectangles, List.of(), Map.of()));
    }

    /** A frame of one command with this call and these bindings, whose meaning is not worked out. */
    public FrameUnit odd(List<Integer> call, Map<Integer, Integer> bindings) {
        return frame(FrameRole.RECOVERY, null, 1, new UnitOptions(textures, shaders, false, call, bindings));
    }

    /** A recovery of one clear that binds a texture, after these bytes of FRAME_TEXTURES and its records. */
    public Sketch binding(byte[] textures, Texture texture) {
        stateless = true;
        FrameUnit made = newEpoch().odd(List.of(Opcode.CLEAR.id()), Map.of(0, texture.id()));
        stateless = false;
        made.frame()
                .meaning(List.of(new Clear(State.builder().texture(0, texture).build(), 0, 0, 0, 0)));
        return made.frame().carrying(Bytes.join(textures, made.unit().bytes()));
    }

    private FrameUnit frame(FrameRole role, @Nullable Unit base, int commands, UnitOptions options) {
        Sketch frame = records().as(role);
        Unit unit = open(base, role == FrameRole.RECOVERY, frameNumber);
        unit.write(() -> new CommandWriter(unit, base == null ? List.of() : base.commands, options).write(commands));
        if (!unit.isBroken() && options.call().isEmpty()) {
            frame.meaning(unit.commands.stream()
                    .map(command -> command.meaning(unit, options))
                    .toList());
        }
        return new FrameUnit(unit, frame);
    }

    public Unit definition() {
        Unit unit = open(anyBase(), true, 0);
        unit.write(() -> {
            for (int left = unit.out.number(Bound.DEFINITION_COUNT, "", dice.among(2, 0, 1, 4), 1 << 20);
                    left > 0;
                    left--) {
                unit.out.mayBreak(Bound.DEFINITION_LIST, () -> unit.out.number("DEFINITION_LIST", dice.among(1, 2, 5)));
                int list = dice.among(Unit.VERTICES, Unit.INDICES, Unit.RIGS);
                unit.out.number("DEFINITION_LIST", list);
                unit.list(list, define(unit, list));
            }
        });
        return unit;
    }

    /** A definition unit whose one entry is a reliable blob, which is sent now. */
    public Unit adoption() {
        Unit unit = open(null, true, 0);
        unit.out.number(Bound.DEFINITION_COUNT, "", 1, 1);
        unit.out.number("DEFINITION_LIST", Unit.INDICES);
        unit.out.flag("STORED", true);
        unit.list(Unit.INDICES, IndexList.adopted(unit));
        return unit;
    }

    private Entry define(Unit unit, int list) {
        if (list == Unit.RIGS) {
            return unit.define(new Rig(unit, Vertices.anyRows(unit, 0)));
        }
        boolean stored = unit.out.flag("STORED", dice.oneIn(3));
        List<Integer> shape = dice.pick(Vertices.SHAPES);
        if (list == Unit.INDICES) {
            return stored ? IndexList.adopted(unit) : IndexList.any(unit);
        }
        return stored ? Vertices.adopted(unit, shape) : Vertices.any(unit, shape, null);
    }

    /** Usually the newest frame unit of the history. */
    public @Nullable Unit anyBase() {
        List<Unit> frames =
                history.stream().filter(unit -> unit.number != 0).toList().reversed();
        return frames.isEmpty() || dice.oneIn(6) ? null : dice.flip() ? dice.pick(frames) : frames.getFirst();
    }

    private Unit open(@Nullable Unit base, boolean reliable, int number) {
        serial += dice.among(1, 1, 1, 130);
        Coder out = new Coder(dice, base == null ? null : base.out, toBreak);
        Unit unit = new Unit(
                dice,
                script,
                out,
                serial,
                number,
                base == null ? 1 : Math.max(1, number - base.number),
                reliable,
                history);
        unit.mayCopyIndices = copiesIndices;
        return unit.with(Unit.Header.EPOCH, epoch)
                .with(Unit.Header.SERIAL, serial)
                .with(Unit.Header.BASE_DISTANCE, base == null ? 0 : serial - base.serial)
                .with(Unit.Header.KEEP_DISPOSABLE, serial + 1)
                .with(Unit.Header.KEEP_RELIABLE, serial + 1)
                .with(
                        Unit.Header.KINDS,
                        stateless
                                ? 0
                                : shaders.isEmpty() ? dice.among(10, 10, 10, 0, 5) : dice.among(18, 18, 11, 10, 0));
    }

    /** Adds a unit to the history and evicts as its header says, so that later units may rest on what is left. */
    public Unit keep(Unit unit) {
        history.add(unit);
        history.removeIf(old -> old.serial
                <= unit.serial - unit.get(old.reliable ? Unit.Header.KEEP_RELIABLE : Unit.Header.KEEP_DISPOSABLE));
        return unit;
    }

    public boolean holds(Unit unit) {
        return history.contains(unit);
    }

    /** Delivers a frame that must come out, and keeps its unit. */
    public Unit show(FrameUnit frame) {
        script.shows(frame.sketch());
        return keep(frame.unit());
    }

    /** Delivers a bad frame, and then a good one to show that the history is as it was. */
    public Script refuses(Sketch frame, Rule rule) {
        script.deliver(frame.seal(), new Outcome.Refused(rule, false));
        show(frame(FrameRole.DEPENDENT));
        return script;
    }

    /** Delivers a definition unit, and keeps it. */
    public Unit send(Unit definition) {
        script.apply(definition.record());
        return keep(definition);
    }

    /** What rule 13.5 counts. */
    public int historyBytes() {
        long places = history.stream()
                .flatMap(unit -> unit.lists.stream())
                .mapToInt(List::size)
                .sum();
        long entries = history.stream()
                .flatMap(unit -> unit.lists.stream())
                .flatMap(List::stream)
                .distinct()
                .mapToLong(Entry::bytes)
                .sum();
        return Math.toIntExact(history.stream()
                        .mapToLong(unit -> UNIT_BYTES + 128L * unit.commands.size())
                        .sum()
                + 8 * places
                + entries);
    }
}
