package io.github.w3cs.server;

import io.github.w3cs.server.input.InputSink;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The game's one keyboard and mouse, which all players share. A key is down while any of them holds it. Every viewer is
 * told who can play, and who did last. One thread calls it.
 */
final class Controls {
    private static final long NEWS_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    final LongSupplier clock;
    final BitSet takenPads = new BitSet();

    private final @Nullable InputSink sink;
    private final Consumer<String> log;
    private final Map<InputGate, BiConsumer<String, Map<String, ?>>> viewers = new LinkedHashMap<>();
    private final Map<Control, Integer> holders = new HashMap<>();
    private Map<String, ?> news = Map.of();
    private @Nullable String fault;
    private long newsAt;
    private int active;

    /** What can be held down. */
    sealed interface Control {}

    record KeyPlace(String code) implements Control {}

    record Button(int number) implements Control {}

    Controls(@Nullable InputSink sink, Consumer<String> log, LongSupplier nanoseconds) {
        this.sink = sink;
        this.log = log;
        clock = nanoseconds;
        newsAt = clock.getAsLong();
    }

    /** Returns the gate of a new viewer, which lets nothing through unless the viewer may play. */
    InputGate join(int number, boolean mayPlay, BiConsumer<String, Map<String, ?>> say) {
        InputGate gate = new InputGate(this, number, mayPlay ? sink : null);
        viewers.put(gate, say);
        news = Map.of();
        return gate;
    }

    void leave(InputGate gate) {
        viewers.remove(gate);
        active = active == gate.number ? 0 : active;
    }

    void usedBy(InputGate gate) {
        active = gate.number;
    }

    /** Counts one player more or fewer as holding something. */
    void hold(Control control, boolean down) {
        Integer count = holders.merge(control, down ? 1 : -1, (was, more) -> was + more == 0 ? null : was + more);
        if (down ? Objects.equals(count, 1) : count == null) {
            switch (control) {
                case KeyPlace(String code) -> Objects.requireNonNull(sink).key(code, down);
                case Button(int number) -> Objects.requireNonNull(sink).button(number, down);
            }
        }
    }

    /** Does what waits on time. It is called about every 10 ms. */
    void tick() {
        if (sink == null) {
            return;
        }
        viewers.keySet().forEach(InputGate::tick);
        if (news.isEmpty() || clock.getAsLong() - newsAt >= NEWS_NANOS) {
            newsAt = clock.getAsLong();
            tellOfChanges(sink);
        }
    }

    private void tellOfChanges(InputSink game) {
        String faultNow = game.fault().orElse(null);
        if (!Objects.equals(faultNow, fault)) {
            log.accept(faultNow == null ? "input reaches the game again" : "input is lost: " + faultNow);
            fault = faultNow;
        }
        List<Integer> players = viewers.keySet().stream()
                .filter(InputGate::plays)
                .map(gate -> gate.number)
                .toList();
        Map<String, ?> now = Map.of(
                "players",
                players,
                "active",
                active,
                "capture",
                game.wantsMotion(),
                "fault",
                Objects.requireNonNullElse(fault, ""));
        if (!now.equals(news)) {
            news = now;
            Map.copyOf(viewers).forEach((gate, say) -> {
                Map<String, Object> message = new HashMap<>(now);
                message.put("you", gate.number);
                say.accept("control", message);
            });
        }
    }
}
