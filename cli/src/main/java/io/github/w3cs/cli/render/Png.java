package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Backlog;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.render.Picture;
import java.io.IOException;
import java.nio.file.Path;

/** Writes pictures. */
public final class Png {
    private Png() {}

    /** {@return the name of a file up to its first dot, which starts the names of its pictures} */
    public static String stem(Path input) {
        String name = Input.isStandard(input) ? "stdin" : String.valueOf(input.getFileName());
        int dot = name.indexOf('.', 1);
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** Writes a picture without its alpha, which a screen does not show either, unless that would replace an input. */
    public static void write(Terminal terminal, Picture picture, Path file, Path... inputs) throws IOException {
        writing(terminal, picture, file, inputs).run();
    }

    /** {@return the same as a job, which has its own copy of the picture} */
    public static Backlog.Job writing(Terminal terminal, Picture picture, Path file, Path... inputs) {
        var copy = new Picture(picture.width(), picture.height());
        System.arraycopy(picture.pixels(), 0, copy.pixels(), 0, copy.pixels().length);
        return () -> Output.write(terminal, file, copy.toPng(false), inputs);
    }
}
