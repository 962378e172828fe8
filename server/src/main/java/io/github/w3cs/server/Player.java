package io.github.w3cs.server;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.server.Controls.Button;
import io.github.w3cs.server.Controls.Control;
import io.github.w3cs.server.Controls.KeyPlace;
import io.github.w3cs.server.input.InputSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one player's events mean, and what the player holds down. Nothing in an event is trusted. */
final class Player {
    private static final int MOST_HELD = 32;
    private static final int MOST_WHEEL_STEPS = 20;
    private static final int MOST_MOTION = 10_000;
    private static final int MOST_TEXT = 4096;
    private static final int BUTTONS = 3;
    private static final int PADS = 4;
    private static final Pattern KEY_CODE = Pattern.compile("[A-Za-z0-9]{1,24}");

    private final Controls controls;
    private final InputSink sink;
    private final Set<Control> byHand = new HashSet<>();
    private final Map<Integer, Pad> pads = new HashMap<>();
    private final Deque<Integer> untyped = new ArrayDeque<>();
    private Set<Control> held = Set.of();
    private double unmovedX;
    private double unmovedY;

    /** A gamepad under its number in the game, and what it does if it stands in for the keyboard and mouse. */
    private record Pad(int number, Set<Control> held, double speedX, double speedY) {}

    Player(Controls controls, InputSink sink) {
        this.controls = controls;
        this.sink = sink;
    }

    /** Returns whether the event was something that the player did. */
    boolean apply(JsonObject event) {
        boolean down = event.getBoolean("down", false);
        switch (event.getString("type", "")) {
            case "pointer" ->
                sink.pointer(Math.clamp(event.getDouble("x", 0), 0, 1), Math.clamp(event.getDouble("y", 0), 0, 1));
            case "motion" -> sink.motion(within(event, "x", MOST_MOTION), within(event, "y", MOST_MOTION));
            case "wheel" -> turn(within(event, "steps", MOST_WHEEL_STEPS), within(event, "sideways", MOST_WHEEL_STEPS));
            case "button" -> press(event.getInt("button", -1), down);
            case "key" -> press(event.getString("code", ""), down);
            case "held" -> {
                byHand.clear();
                list(event, "held").forEach(control -> press(control, true));
            }
            case "gamepad" -> setPad(event);
            case "text" -> {
                byHand.clear(); // the Ctrl of Ctrl-V
                event.getString("text", "")
                        .replace("\r\n", "\n")
                        .codePoints()
                        .limit(MOST_TEXT - untyped.size())
                        .forEach(untyped::add);
            }
            case "release" -> {
                releaseAll();
                return false;
            }
            default -> {
                return false;
            }
        }
        settle();
        return true;
    }

    private static int within(JsonObject event, String field, int most) {
        return Math.clamp(event.getLong(field, 0), -most, most);
    }

    private static List<Object> list(JsonObject event, String field) {
        return event.getArray(field, new JsonArray());
    }

    private void turn(int steps, int sideways) {
        if (steps != 0) {
            sink.wheel(steps);
        }
        if (sideways != 0) {
            sink.wheelSideways(sideways);
        }
    }

    private void press(Object name, boolean down) {
        Control control = switch (name) {
            case Integer button when button >= 0 && button < BUTTONS -> new Button(button);
            case String code when KEY_CODE.matcher(code).matches() -> new KeyPlace(code);
            case null, default -> null;
        };
        if (!down) {
            byHand.remove(control);
        } else if (control != null && byHand.size() < MOST_HELD) {
            byHand.add(control);
        }
    }

    private void setPad(JsonObject event) {
        int index = event.getInt("pad", -1);
        if (index < 0 || index >= PADS) {
            return;
        }
        int number = pads.containsKey(index) ? pads.get(index).number : controls.takenPads.nextClearBit(0);
        controls.takenPads.set(number);
        double[] buttons = values(list(event, "buttons"), PadLayout.BUTTONS, 0);
        double[] axes = values(list(event, "axes"), PadLayout.AXES, -1);
        pads.put(
                index,
                sink.gamepad(number, buttons, axes)
                        ? new Pad(number, Set.of(), 0, 0)
                        : new Pad(
                                number,
                                PadLayout.held(buttons, axes),
                                PadLayout.pixelsASecond(axes[2]),
                                PadLayout.pixelsASecond(axes[3])));
    }

    private static double[] values(List<Object> given, int count, double least) {
        return IntStream.range(0, count)
                .mapToDouble(i -> i < given.size() && given.get(i) instanceof Number value
                        ? Math.clamp(value.doubleValue(), least, 1)
                        : 0)
                .toArray();
    }

    /** Passes on the difference between what the player held and holds. */
    private void settle() {
        Set<Control> now = new HashSet<>(byHand);
        pads.values().forEach(pad -> now.addAll(pad.held));
        held.stream().filter(control -> !now.contains(control)).forEach(control -> controls.hold(control, false));
        now.stream().filter(control -> !held.contains(control)).forEach(control -> controls.hold(control, true));
        held = now;
    }

    /** Later events wait for the text, so that Enter follows what was pasted. */
    boolean isTyping() {
        return !untyped.isEmpty();
    }

    /** Types one character, since a game's input queue is short, and moves the pointer as the sticks say. */
    void tick(double seconds) {
        Integer character = untyped.poll();
        if (character != null) {
            type(character);
        }
        for (Pad pad : pads.values()) {
            unmovedX += pad.speedX * seconds;
            unmovedY += pad.speedY * seconds;
        }
        if ((int) unmovedX != 0 || (int) unmovedY != 0) {
            sink.motion((int) unmovedX, (int) unmovedY);
            unmovedX %= 1;
            unmovedY %= 1;
        }
    }

    private void type(int character) {
        if (character == '\n' || character == '\t') {
            KeyPlace key = new KeyPlace(character == '\n' ? "Enter" : "Tab");
            controls.hold(key, true);
            controls.hold(key, false);
        } else if (!Character.isISOControl(character) && Character.getType(character) != Character.SURROGATE) {
            sink.type(character);
        }
    }

    void releaseAll() {
        byHand.clear();
        pads.replaceAll((_, pad) -> {
            sink.gamepad(pad.number, new double[PadLayout.BUTTONS], new double[PadLayout.AXES]);
            return new Pad(pad.number, Set.of(), 0, 0);
        });
        settle();
    }

    void leave() {
        releaseAll();
        pads.values().forEach(pad -> controls.takenPads.clear(pad.number));
        pads.clear();
    }
}
