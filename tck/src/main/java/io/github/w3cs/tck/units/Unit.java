package io.github.w3cs.tck.units;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.tck.streams.Blobs;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.RawRecord;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.wire.Opcode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** One unit: its header, its stream, and the lists by which later units name its entries. */
public final class Unit {
    static final int RIGS = 0;
    static final int CALL = 1;
    static final int BINDINGS = 2;
    static final int INDICES = 3;
    static final int VERTICES = 4;
    static final int FIRST_KIND = 5;
    static final int PARTS = 25;

    /** The numbers of a header, in their order. */
    public enum Header {
        EPOCH,
        SERIAL,
        BASE_DISTANCE,
        KEEP_DISPOSABLE,
        KEEP_RELIABLE,
        KINDS
    }

    final Dice dice;
    final Random noise;
    final Coder out;
    final int serial;
    final int number;
    final int elapsed;
    final boolean reliable;
    final Map<Header, Integer> header = new EnumMap<>(Header.class);
    final List<List<Entry>> lists =
            Stream.<List<Entry>>generate(ArrayList::new).limit(PARTS).toList();
    final List<CommandParts> commands = new ArrayList<>();
    final Constants constants = new Constants(this);

    /** Whether its indices may use rule 15.2, and whether one list has said that they do. */
    boolean mayCopyIndices;

    boolean allowsCopies;

    private final Script script;
    private final List<Unit> nameable;
    private final Set<Unit> named = new HashSet<>();
    private final CRC32 check = new CRC32();
    private long spent;
    private boolean broken;

    Unit(
            Dice dice,
            Script script,
            Coder out,
            int serial,
            int number,
            int elapsed,
            boolean reliable,
            List<Unit> history) {
        this.dice = dice;
        this.noise = dice.noise();
        this.script = script;
        this.out = out;
        this.serial = serial;
        this.number = number;
        this.elapsed = elapsed;
        this.reliable = reliable;
        this.nameable = new ArrayList<>(history);
    }

    /** Changes a number of the header, and not what the stream was written for. */
    public Unit with(Header field, int value) {
        header.put(field, value);
        return this;
    }

    public int get(Header field) {
        return header.getOrDefault(field, 0);
    }

    /** Whether it broke the {@link Bound} that it was asked to. */
    public boolean isBroken() {
        return broken;
    }

    public boolean names(Unit other) {
        return named.contains(other);
    }

    /** What rule 13.6 counts. */
    public int spent() {
        return Math.toIntExact(spent);
    }

    public byte[] headerBytes() {
        Bytes bytes = new Bytes();
        for (Header field : Header.values()) {
            int rest = get(field);
            for (; rest > 0x7F; rest >>= 7) {
                bytes.u8(rest | 0x80);
            }
            bytes.u8(rest);
        }
        return bytes.u32((int) check.getValue()).toArray();
    }

    public byte[] bytes() {
        return bytesEndingOffBy(0);
    }

    /** The unit with a stream whose state ends too high by so much. */
    public byte[] bytesEndingOffBy(int excess) {
        return Bytes.join(headerBytes(), out.finish(excess));
    }

    public RawRecord record() {
        return RawRecord.of(Opcode.DEFINE_UNIT, new Bytes().raw(bytes()));
    }

    void write(Runnable body) {
        try {
            body.run();
        } catch (Coder.Broken stopped) {
            broken = true;
        }
    }

    <E extends Entry> E define(E entry) {
        check.update(entry.content());
        spend(entry.bytes());
        return entry;
    }

    void spend(long bytes) {
        spent += bytes;
    }

    /** Sends an entry's content as a reliable blob, and writes its id. */
    void adopt(Entry entry) {
        int id = script.newId();
        script.apply(Blobs.raw(id, Blob.adopt(entry.content())));
        out.raw(Integer.SIZE, id);
    }

    void list(int part, Entry entry) {
        if (!lists.get(part).contains(entry)) {
            lists.get(part).add(entry);
        }
    }

    boolean canName(int part, Predicate<Entry> suitable) {
        return !holders(part, suitable).isEmpty();
    }

    Entry name(int part, int use, Predicate<Entry> suitable) {
        Unit holder = dice.pick(holders(part, suitable));
        named.add(holder);
        List<Entry> list = holder.lists.get(part);
        Entry entry = dice.pick(list.stream().filter(suitable).toList());
        out.number(Bound.UNIT_DISTANCE, Coder.at(use), serial - holder.serial, serial);
        out.choice(list.size(), list.indexOf(entry));
        return entry;
    }

    private List<Unit> holders(int part, Predicate<Entry> suitable) {
        return Stream.concat(nameable.stream(), Stream.of(this))
                .filter(unit -> unit.lists.get(part).stream().anyMatch(suitable))
                .toList();
    }
}
