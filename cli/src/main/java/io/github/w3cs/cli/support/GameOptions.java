package io.github.w3cs.cli.support;

import io.github.w3cs.host.Game;
import io.github.w3cs.host.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options and the work of every verb that runs a game. */
public final class GameOptions {
    /** The end of such a verb's help. */
    public static final String FOOTER = "%nOptions come before the program. Standard input and output, the current"
            + " folder and the exit status are the game's. WINE names the program that starts it, and WINEPREFIX and"
            + " WINEDLLOVERRIDES are kept.";

    private static final Pattern SIZE = Pattern.compile("(\\d{1,4})[xX](\\d{1,4})");
    private static final int LEAST_SIDE = 200;
    private static final int LONGEST_SIDE = 8192;
    private static final int SECONDS_TO_FINISH = 60;

    @Parameters(
            paramLabel = "GAME.exe [ARGS...]",
            arity = "1..*",
            hideParamSyntax = true,
            description = "A Windows program that draws with Direct3D 8 or 9, or its launcher.")
    List<String> command = new ArrayList<>();

    @Option(names = "--frames", paramLabel = "N", description = "End the game after N frames.")
    long frames = Long.MAX_VALUE;

    @Option(
            names = "--screen",
            paramLabel = "WxH",
            description = "The desktop, and largest display mode, of the game's Xvfb (default: ${DEFAULT-VALUE}).")
    String screen = "2560x1440";

    @Option(names = "--show", description = "Let Wine draw the game on its display too.")
    boolean show;

    /** What a verb does with its game. */
    public interface Work {
        /** {@return the verb's status, once the game has ended and its output is in place} */
        Status with(Game game) throws IOException, InterruptedException;
    }

    /** What follows the program is the game's, even if it looks like one of our options. */
    @Spec(Spec.Target.MIXEE)
    void setVerb(CommandSpec verb) {
        verb.parser().stopAtPositional(true);
    }

    /** Refuses an output that would mix with the game's. */
    public static void checkOutput(@Nullable Path output) {
        if (output != null && Input.isStandard(output)) {
            throw Failure.usage("standard output is the game's; write to a file or a FIFO");
        }
    }

    /** Does the work with a game that is ready to play. Ctrl-C stops the game, and lets the work finish. */
    public Status host(Terminal terminal, @Nullable String display, Work work)
            throws IOException, InterruptedException {
        CountDownLatch finished = new CountDownLatch(1);
        try (Game game = new Game(launch(terminal, display))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                game.stop();
                try {
                    var _ = finished.await(SECONDS_TO_FINISH, TimeUnit.SECONDS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }));
            return work.with(game);
        } finally {
            finished.countDown();
        }
    }

    private Launch launch(Terminal terminal, @Nullable String display) {
        Matcher size = SIZE.matcher(screen.strip());
        int width = size.matches() ? Integer.parseInt(size.group(1)) : 0;
        int height = size.matches() ? Integer.parseInt(size.group(2)) : 0;
        if (Math.min(width, height) < LEAST_SIDE || Math.max(width, height) > LONGEST_SIDE) {
            throw Failure.usage(
                    "--screen must be a size such as 1920x1080, with sides from " + LEAST_SIDE + " to " + LONGEST_SIDE);
        } else if (frames < 1) {
            throw Failure.usage("--frames must be 1 or more");
        } else if (command.getFirst().isEmpty()) {
            throw Failure.usage("the program's name is empty");
        }
        return new Launch(command, display, width, height, show, terminal::warn);
    }

    /** {@return the game's status, once it has ended or has shown the frames that were asked for} */
    public Status play(Game game, double fps, Game.Audience audience) throws IOException, InterruptedException {
        AtomicLong shown = new AtomicLong();
        return new Status(game.play(fps, frame -> audience.show(frame) && shown.incrementAndGet() < frames));
    }
}
