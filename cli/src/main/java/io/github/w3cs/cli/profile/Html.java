package io.github.w3cs.cli.profile;

import java.util.Arrays;
import java.util.Locale;

/** A page as it is written. Every string that is formatted into it stays text. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the compile path
    void add(String markup, Object... values) {
        Object[] safe = Arrays.stream(values)
                .map(value -> value instanceof String text ? escape(text) : value)
                .toArray();
        page.append(String.format(Locale.ROOT, markup, safe));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
