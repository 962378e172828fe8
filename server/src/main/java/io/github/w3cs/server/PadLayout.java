package io.github.w3cs.server;

import io.github.w3cs.server.Controls.Button;
import io.github.w3cs.server.Controls.Control;
import io.github.w3cs.server.Controls.KeyPlace;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a gamepad does to a game that has only a keyboard and a mouse. docs/input.md has the table. */
final class PadLayout {
    static final int BUTTONS = 17;
    static final int AXES = 4;

    private static final double PRESSED = 0.5;
    private static final double DEAD_ZONE = 0.15;
    private static final double PIXELS_A_SECOND = 1200;

    /** In the order of the Gamepad API's standard layout. */
    private static final List<Control> OF_BUTTON = List.of(
            new KeyPlace("Space"),
            new KeyPlace("ControlLeft"),
            new KeyPlace("KeyE"),
            new KeyPlace("KeyR"),
            new KeyPlace("KeyQ"),
            new KeyPlace("KeyF"),
            new Button(2),
            new Button(0),
            new KeyPlace("Escape"),
            new KeyPlace("Enter"),
            new KeyPlace("ShiftLeft"),
            new KeyPlace("Tab"),
            new KeyPlace("ArrowUp"),
            new KeyPlace("ArrowDown"),
            new KeyPlace("ArrowLeft"),
            new KeyPlace("ArrowRight"));

    private PadLayout() {}

    static Set<Control> held(double[] buttons, double[] axes) {
        Set<Control> held = new HashSet<>();
        for (int i = 0; i < OF_BUTTON.size(); i++) {
            if (buttons[i] >= PRESSED) {
                held.add(OF_BUTTON.get(i));
            }
        }
        if (Math.abs(axes[0]) >= PRESSED) {
            held.add(new KeyPlace(axes[0] < 0 ? "KeyA" : "KeyD"));
        }
        if (Math.abs(axes[1]) >= PRESSED) {
            held.add(new KeyPlace(axes[1] < 0 ? "KeyW" : "KeyS"));
        }
        return held;
    }

    /** Returns how fast an axis of the right stick moves the pointer. It is squared, for fine aim near the middle. */
    static double pixelsASecond(double axis) {
        double reach = Math.max(0, Math.abs(axis) - DEAD_ZONE) / (1 - DEAD_ZONE);
        return Math.copySign(reach * reach * PIXELS_A_SECOND, axis);
    }
}
