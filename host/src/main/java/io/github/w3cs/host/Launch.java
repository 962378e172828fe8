package io.github.w3cs.host;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to start a game.
 *
 * @param command the program and its arguments
 * @param display the X display to use, or null for an Xvfb of the game's own
 * @param screenWidth the width of that Xvfb's desktop, which is also its widest display mode
 * @param screenHeight its height
 * @param show whether the real Direct3D draws too, so that the game can be seen on the display
 * @param log takes what the user should know, from any thread
 */
public record Launch(
        List<String> command,
        @Nullable String display,
        int screenWidth,
        int screenHeight,
        boolean show,
        Consumer<String> log) {}
