package io.github.w3cs.render.bytecode;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.render.syntax.LineReader;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns text in the syntax of Microsoft's assembler into bytecode. It has no preprocessor. */
public final class Assembler {
    private Assembler() {}

    /**
     * Returns the bytecode of a valid shader.
     *
     * @throws IllegalArgumentException with the line at fault
     */
    public static Blob assemble(String text) {
        return LineReader.assemble(Stream.of(text.replace("\uFEFF", "").split("\r\n?|\n"))
                .map(line ->
                        line.split("//|;", 2)[0].replaceAll("\\s+", " ").strip().toLowerCase(Locale.ROOT))
                .toList());
    }
}
