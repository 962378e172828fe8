package io.github.w3cs.server;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.server.input.InputSink;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets one viewer's input in. Events are numbered and may come twice, by two transports; each takes effect once and in
 * order. What the viewer holds down is released when it leaves or falls silent.
 */
final class InputGate {
    private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final double LONGEST_TICK_SECONDS = 0.1;
    /** How many events may wait for one that is missing. */
    private static final int MOST_EARLY = 64;
    /** How many may wait for text to be typed. */
    private static final int MOST_WAITING = 256;

    final int number;

    private final Controls controls;
    private final @Nullable Player player;
    private final NavigableMap<Long, JsonObject> waiting = new TreeMap<>();
    private volatile long lastHeard;
    private long lastTick;
    private long last;
    private boolean silent;

    InputGate(Controls controls, int number, @Nullable InputSink sink) {
        this.controls = controls;
        this.number = number;
        player = sink == null ? null : new Player(controls, sink);
        lastHeard = controls.clock.getAsLong();
        lastTick = lastHeard;
    }

    boolean plays() {
        return player != null;
    }

    /** Notes any sign of life. Any thread may call it. */
    void heard() {
        lastHeard = controls.clock.getAsLong();
    }

    void accept(JsonObject event) {
        heard();
        long sequence = event.getLong("seq", 0);
        if (player != null && sequence > last) {
            waiting.putIfAbsent(sequence, event);
            letIn(player);
        }
    }

    private void letIn(Player to) {
        while (!waiting.isEmpty() && (last == 0 || waiting.firstKey() == last + 1 || waiting.size() > MOST_EARLY)) {
            if (to.isTyping()
                    && waiting.size() <= MOST_WAITING
                    && waitsForText(waiting.firstEntry().getValue())) {
                return;
            }
            Map.Entry<Long, JsonObject> next = waiting.pollFirstEntry();
            last = next.getKey();
            if (to.apply(next.getValue())) {
                controls.usedBy(this);
            }
        }
    }

    /** A hand that rests on the mouse must not fill the queue. */
    private static boolean waitsForText(JsonObject event) {
        return !event.getString("type", "").matches("pointer|motion");
    }

    void tick() {
        if (player == null) {
            return;
        }
        long now = controls.clock.getAsLong();
        player.tick(Math.min(LONGEST_TICK_SECONDS, (now - lastTick) / 1e9));
        lastTick = now;
        letIn(player);
        boolean wasSilent = silent;
        silent = now - lastHeard > SILENCE_NANOS;
        if (silent && !wasSilent) {
            player.releaseAll();
        }
    }

    void leave() {
        if (player != null) {
            player.leave();
        }
        controls.leave(this);
    }
}
