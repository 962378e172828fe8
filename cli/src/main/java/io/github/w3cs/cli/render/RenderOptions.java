package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.render.Renderers;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every verb that draws. */
public final class RenderOptions {
    @Option(names = "--renderer", paramLabel = "NAME", description = "software (the default) or gl.")
    String renderer = "software";

    @Option(
            names = "--size",
            paramLabel = "WxH",
            converter = SizeConverter.class,
            description = "Scale to this size, between black bars if need be (default: the source's size).")
    @Nullable
    Size size;

    record Size(int width, int height) {}

    /** {@return a canvas that opens the renderer at the first frame} */
    public Canvas open() {
        return open(renderer, size);
    }

    /** {@return a canvas that draws with the renderer of a name, at each frame's own size} */
    public static Canvas open(String renderer) {
        return open(renderer, null);
    }

    private static Canvas open(String renderer, @Nullable Size size) {
        if (!Renderers.names().contains(renderer)) {
            throw Failure.usage(
                    "there is no renderer named '" + renderer + "'; choose " + String.join(" or ", Renderers.names()));
        }
        return new Canvas(Renderers.provider(renderer), size);
    }

    static final class SizeConverter implements ITypeConverter<Size> {
        private static final Pattern SIZE = Pattern.compile("\\s*0*([1-9]\\d{0,8})\\s*[xX×]\\s*0*([1-9]\\d{0,8})\\s*");

        @Override
        public Size convert(String text) {
            Matcher size = SIZE.matcher(text);
            if (!size.matches()) {
                throw new TypeConversionException("'" + text + "' is not a size such as 1280x720");
            }
            return new Size(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
        }
    }
}
