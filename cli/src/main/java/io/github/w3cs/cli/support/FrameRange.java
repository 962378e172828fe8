package io.github.w3cs.cli.support;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Frame numbers as a user types them: {@code 7}, {@code 10-20}, {@code 100-}, {@code -5} or several, with commas. */
public final class FrameRange {
    /** The description of a {@code --frames} option. */
    public static final String HELP = "Frame numbers, such as 7, 10-20, 100- or 1,5-9.";

    private static final Pattern SPAN = Pattern.compile("\\s*(\\d{1,10})?\\s*(-\\s*(\\d{1,10})?)?\\s*");
    private static final long HIGHEST = 0xFFFFFFFFL;

    /** Every frame. */
    public static final FrameRange ALL = new FrameRange("0-", List.of(new Span(0, HIGHEST)));

    private record Span(long first, long last) {}

    private final String text;
    private final List<Span> spans;

    private FrameRange(String text, List<Span> spans) {
        this.text = text;
        this.spans = spans;
    }

    /** {@return whether the range has this frame} */
    public boolean contains(int frameNumber) {
        long number = Integer.toUnsignedLong(frameNumber);
        return spans.stream().anyMatch(span -> number >= span.first && number <= span.last);
    }

    /** {@return whether the range has no frame after this one, so that reading can stop} */
    public boolean endsBy(int frameNumber) {
        long number = Integer.toUnsignedLong(frameNumber);
        return spans.stream().allMatch(span -> span.last < HIGHEST && number >= span.last);
    }

    @Override
    public String toString() {
        return text;
    }

    /** {@return the range that a user typed} */
    public static FrameRange parse(String text) {
        List<Span> spans = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            Matcher span = SPAN.matcher(part);
            if (!span.matches() || (span.group(1) == null && span.group(3) == null)) {
                throw new TypeConversionException("'" + text + "' is not a range such as 7, 10-20 or 100-");
            }
            long first = span.group(1) == null ? 0 : Long.parseLong(span.group(1));
            long last = span.group(2) == null ? first : span.group(3) == null ? HIGHEST : Long.parseLong(span.group(3));
            if (last < first) {
                throw new TypeConversionException("the range '" + part.strip() + "' ends before it starts");
            }
            spans.add(new Span(first, last));
        }
        return new FrameRange(text, spans);
    }
}
