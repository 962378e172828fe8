package io.github.w3cs.cli.inspect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * A place in a picture, counted from 0 at the top left.
 *
 * @param x the column
 * @param y the row
 */
public record Pixel(int x, int y) {
    private static final Pattern FORM = Pattern.compile("\\s*\\(?\\s*(-?\\d{1,9})\\s*,\\s*(-?\\d{1,9})\\s*\\)?\\s*");

    /** Reads one as a user types it. */
    public static final class Converter implements ITypeConverter<Pixel> {
        @Override
        public Pixel convert(String text) {
            Matcher place = FORM.matcher(text);
            if (!place.matches()) {
                throw new TypeConversionException("'" + text + "' is not a pixel such as 320,240");
            }
            return new Pixel(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)));
        }
    }
}
