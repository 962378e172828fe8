package io.github.w3cs.fast.v2;

import io.github.w3cs.fast.v2.format.Floats;
import io.github.w3cs.fast.v2.format.Parts;
import io.github.w3cs.fast.v2.format.Unit;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs each command of a frame with the command of the base that it most likely continues. */
final class Aligner {
    private static final int WORLD = Parts.of(StateKind.WORLD);
    private static final int CONSTANTS = Parts.of(StateKind.VERTEX_FLOAT);

    /** How many of the constants that a command sets are taken to tell where its object is. */
    private static final int TELLING_CONSTANTS = 4;

    private static final int TRANSLATION = 12;
    private static final int[] TELLING_PARTS = {Parts.CALL, Parts.BINDINGS, Parts.INDICES, Parts.VERTICES, WORLD};
    private static final int WINDOW = 24;

    // Rough costs in bits.
    private static final int JUMP = 9;
    private static final int NAME = 12;
    private static final int UNRELATED_MESH = 40;
    private static final int BITS_PER_DOUBLING = 5;

    /** A step this far below the size of a position counts as no distance. */
    private static final int NEAR_EXPONENT = -10;

    private final @Nullable Content[] parts;
    private final Unit base;

    /** The entries of the command's constants that the command before had otherwise. */
    private final int[] own = new int[TELLING_CONSTANTS];

    private int owned;

    private Aligner(@Nullable Content[] parts, Unit base) {
        this.parts = parts;
        this.base = base;
    }

    /** For each command, its template in the base, or -1. */
    static int[] align(@Nullable Content[] parts, @Nullable Unit base) {
        int[] templates = new int[parts.length / Parts.COUNT];
        Arrays.fill(templates, -1);
        if (base != null && base.commands() > 0) {
            new Aligner(parts, base).fill(templates);
        }
        return templates;
    }

    private void fill(int[] templates) {
        for (int command = base.commands() - 1; command >= 0; command--) {
            mark(Note.contentOf(base.part(command, Parts.VERTICES)), command);
            mark(Note.contentOf(base.part(command, WORLD)), command);
            mark(Note.contentOf(base.part(command, Parts.BINDINGS)), command);
        }
        int cursor = 0;
        for (int command = 0; command < templates.length; command++) {
            templates[command] = best(command * Parts.COUNT, cursor);
            cursor = templates[command] < 0 ? cursor : templates[command] + 1;
        }
    }

    private void mark(@Nullable Content content, int command) {
        if (content != null) {
            content.baseSerial = base.serial;
            content.baseCommand = command;
        }
    }

    private int best(int at, int cursor) {
        findOwnConstants(at);
        int best = cursor;
        int least = cost(at, cursor, Integer.MAX_VALUE);
        for (int distance = 1; distance <= WINDOW && least > JUMP; distance++) {
            for (int other = cursor + distance; other >= cursor - distance; other -= 2 * distance) {
                int cost = cost(at, other, least - JUMP);
                if (cost < least - JUMP) {
                    least = cost + JUMP;
                    best = other;
                }
            }
        }
        for (int part : TELLING_PARTS) {
            Content content = parts[at + part];
            if (least > 2 * JUMP && content != null && content.baseSerial == base.serial) {
                int cost = cost(at, content.baseCommand, least - 2 * JUMP);
                if (cost < least - 2 * JUMP) {
                    least = cost + 2 * JUMP;
                    best = content.baseCommand;
                }
            }
        }
        boolean inserted = at > 0 && costFromPrevious(at) + 2 < least;
        return inserted || best >= base.commands() ? -1 : best;
    }

    /** The bits that a template would waste; the count stops once it reaches {@code enough}. */
    private int cost(int at, int template, int enough) {
        if (template < 0 || template >= base.commands()) {
            return Integer.MAX_VALUE;
        }
        int cost = 0;
        for (int i = 0; i < TELLING_PARTS.length && cost < enough; i++) {
            int part = TELLING_PARTS[i];
            cost += mismatch(at, part, Note.contentOf(base.part(template, part)));
        }
        return owned > 0 && cost < enough
                ? cost + constantsDistance(at, Note.contentOf(base.part(template, CONSTANTS)))
                : cost;
    }

    private void findOwnConstants(int at) {
        owned = 0;
        Content content = parts[at + CONSTANTS];
        if (content != null) {
            StateTable table = content.table();
            Content previous = at == 0 ? null : parts[at - Parts.COUNT + CONSTANTS];
            for (int entry = 0; previous != content && entry < table.size() && owned < own.length; entry++) {
                int before = previous == null ? -1 : previous.table().find(table.slot(entry));
                if (previous == null || before < 0 || !table.sameEntry(entry, previous.table(), before)) {
                    own[owned++] = entry;
                }
            }
        }
    }

    /** An object that a shader places is known by its own constants, which have moved less than any other's differ. */
    private int constantsDistance(int at, @Nullable Content had) {
        StateTable table = Objects.requireNonNull(parts[at + CONSTANTS]).table();
        double step = 0;
        double size = 0;
        for (int i = 0; i < owned; i++) {
            int entry = had == null ? -1 : had.table().find(table.slot(own[i]));
            for (int word = 0; word < table.kind().words(); word++) {
                double value = Floats.value(table.word(own[i], word));
                step += Math.abs(value
                        - (had == null || entry < 0
                                ? 0
                                : Floats.value(had.table().word(entry, word))));
                size += Math.abs(value);
            }
        }
        return owned * bits(step, size);
    }

    private int costFromPrevious(int at) {
        int cost = 0;
        for (int part : TELLING_PARTS) {
            cost += mismatch(at, part, parts[at - Parts.COUNT + part]);
        }
        Content vertices = parts[at + Parts.VERTICES];
        Content world = parts[at + WORLD];
        boolean isNew = (vertices != null && vertices.entries.isEmpty()) || (world != null && world.entries.isEmpty());
        return cost + (isNew ? UNRELATED_MESH : 0) + owned * BITS_PER_DOUBLING * -NEAR_EXPONENT;
    }

    private int mismatch(int at, int part, @Nullable Content had) {
        Content wanted = parts[at + part];
        if (wanted == had) {
            return 0;
        } else if (part == Parts.VERTICES) {
            return wanted != null && wanted.baseSerial == base.serial ? NAME : 0;
        } else if (part == WORLD && wanted != null && had != null && wanted.baseSerial != base.serial) {
            return distance(wanted.table(), had.table());
        }
        return part == WORLD && wanted != null && wanted.baseSerial != base.serial ? 4 * UNRELATED_MESH : NAME;
    }

    private static int distance(StateTable world, StateTable other) {
        double step = 0;
        double size = 0;
        for (int word = TRANSLATION; word < TRANSLATION + 3; word++) {
            step += Math.abs(Floats.value(world.word(0, word)) - Floats.value(other.word(0, word)));
            size += Math.abs(Floats.value(world.word(0, word)));
        }
        return bits(step, size);
    }

    private static int bits(double step, double size) {
        return BITS_PER_DOUBLING
                * Math.max(0, Math.min(Math.getExponent(step) - Math.getExponent(size) - NEAR_EXPONENT, 12));
    }
}
