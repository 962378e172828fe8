package io.github.w3cs.server.input;

import java.util.Optional;

/**
 * Takes the players' input, each event once and in order. A key or button is down while any player holds it. One thread
 * calls the sink, and it must not block for long.
 */
public interface InputSink {
    /** Moves the pointer to a place from (0, 0), the top left of the picture, to (1, 1). */
    void pointer(double x, double y);

    /** Moves the pointer by so many pixels, as a captured mouse or a gamepad's stick does. */
    default void motion(int right, int down) {}

    /** Presses or releases a button: 0 is the left, 1 the middle and 2 the right. */
    void button(int button, boolean down);

    /** Turns the wheel by whole steps; positive is towards the user. */
    void wheel(int steps);

    /** Tilts the wheel by whole steps; positive is to the right. */
    default void wheelSideways(int steps) {}

    /** Presses or releases a key, named by its place as a browser's {@code KeyboardEvent.code} does. */
    void key(String code, boolean down);

    /** Types one character of text that was pasted or written on an on-screen keyboard. */
    default void type(int codePoint) {}

    /**
     * Sets the state of a gamepad, in the standard layout of the browser's Gamepad API.
     *
     * @param pad a number from 0 that no other gamepad of any player has at the same time
     * @param buttons 17 values from 0 to 1
     * @param axes 4 values from -1 to 1
     * @return false if the sink has no gamepads, so that this one is to press keys and move the pointer
     */
    default boolean gamepad(int pad, double[] buttons, double[] axes) {
        return false;
    }

    /** {@return whether the game steers by the mouse's motion, so that the page should capture the mouse} */
    default boolean wantsMotion() {
        return false;
    }

    /** {@return why input does not reach the game at present, in words for the players} It is asked twice a second. */
    default Optional<String> fault() {
        return Optional.empty();
    }
}
