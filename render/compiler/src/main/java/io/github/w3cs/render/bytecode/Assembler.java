package io.github.w3cs.render.bytecode;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.render.syntax.LineReader;
import io.github.w3cs.render.syntax.ShaderException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns text in the syntax of Microsoft's assembler into bytecode. It has no preprocessor. */
public final class Assembler {
    /** A block comment that is never closed runs to the end. */
    private static final Pattern COMMENT = Pattern.compile("(?://|;)[^\\n]*|/\\*(?s:.*?)(?:\\*/|(?<open>\\z))");

    private Assembler() {}

    /**
     * Returns the bytecode of a valid shader.
     *
     * @throws IllegalArgumentException with the line at fault
     */
    public static Blob assemble(String text) {
        if (text.indexOf('\0') >= 0) {
            throw ShaderException.atLine(1, "the text is saved as UTF-16; save it as UTF-8 or ANSI");
        }
        String code = withoutComments(text.replace("\uFEFF", "").replaceAll("\r\n?", "\n"));
        return LineReader.assemble(Stream.of(code.split("\n"))
                .map(line -> line.replaceAll("\\s+", " ").strip().toLowerCase(Locale.ROOT))
                .toList());
    }

    /** Keeps the line breaks within comments, so that messages give the right line. */
    private static String withoutComments(String text) {
        var code = new StringBuilder();
        int end = 0;
        for (Matcher comment = COMMENT.matcher(text); comment.find(); end = comment.end()) {
            code.append(text, end, comment.start());
            if (comment.group("open") != null) {
                throw ShaderException.atLine(lineBreaks(code.toString()).length() + 1, "a /* comment is never closed");
            }
            code.append(' ').append(lineBreaks(comment.group()));
        }
        return code.append(text, end, text.length()).toString();
    }

    private static String lineBreaks(String text) {
        return text.replaceAll("[^\\n]", "");
    }
}
