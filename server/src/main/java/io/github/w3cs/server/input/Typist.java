package io.github.w3cs.server.input;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.w3cs.server.x11.XDisplay;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the key that types a character. One that the keyboard lacks is put on a key that has no meaning. */
final class Typist {
    private static final int UNICODE_SYMBOLS = 0x1000000;
    private static final int LAST_LATIN_1 = 0xFF;
    private static final int CAPS_LOCK_MASK = 1 << 1;

    record Stroke(int key, boolean shifted) {}

    private record Loan(int key, long symbol) {}

    private final XDisplay display;
    private final Map<Long, Stroke> strokes = new HashMap<>();
    /** The spare keys, the least recently lent first: a program looks a key up some time after it is pressed. */
    private final Deque<Loan> spares = new ArrayDeque<>();

    Typist(XDisplay display) {
        this.display = display;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment numbers = arena.allocate(JAVA_INT, 3);
            display.send("XDisplayKeycodes", numbers, numbers.asSlice(Integer.BYTES));
            int first = numbers.getAtIndex(JAVA_INT, 0) + 1; // Wine takes the lowest code for no key
            int count = numbers.getAtIndex(JAVA_INT, 1) - first + 1;
            MemorySegment map = display.fetch(
                    Long.MAX_VALUE, "XGetKeyboardMapping", first, count, numbers.asSlice(2L * Integer.BYTES));
            long levels = numbers.getAtIndex(JAVA_INT, 2);
            for (int i = 0; i < count && levels >= 2; i++) {
                note(first + i, map.getAtIndex(JAVA_LONG, i * levels), map.getAtIndex(JAVA_LONG, i * levels + 1));
            }
            display.free(map);
        }
    }

    private void note(int key, long plain, long shifted) {
        if (plain == 0 && shifted == 0) {
            spares.add(new Loan(key, 0));
        } else {
            strokes.putIfAbsent(plain, new Stroke(key, false));
            strokes.putIfAbsent(shifted, new Stroke(key, true));
        }
    }

    /** Returns null if there is no key to spare. */
    @Nullable
    Stroke find(int codePoint) {
        long symbol = codePoint <= LAST_LATIN_1 ? codePoint : UNICODE_SYMBOLS | codePoint;
        Stroke stroke = strokes.get(symbol);
        if (stroke == null) {
            return borrow(symbol);
        }
        boolean capsLocked = (display.pointer().mask() & CAPS_LOCK_MASK) != 0
                && Character.toUpperCase(codePoint) != Character.toLowerCase(codePoint);
        return new Stroke(stroke.key, stroke.shifted != capsLocked);
    }

    private @Nullable Stroke borrow(long symbol) {
        Loan loan = spares.stream()
                .filter(spare -> spare.symbol == symbol)
                .findAny()
                .orElse(spares.peekFirst());
        if (loan == null) {
            return null;
        }
        spares.remove(loan);
        spares.addLast(new Loan(loan.key, symbol));
        if (loan.symbol != symbol) {
            assign(loan.key, symbol);
        }
        return new Stroke(loan.key, false);
    }

    private void assign(int key, long symbol) {
        try (Arena arena = Arena.ofConfined()) {
            display.send("XChangeKeyboardMapping", key, 2, arena.allocateFrom(JAVA_LONG, symbol, symbol), 1);
        }
    }

    /** Leaves the keyboard as it was found. */
    void returnKeys() {
        spares.stream().filter(loan -> loan.symbol != 0).forEach(loan -> assign(loan.key, 0));
    }
}
