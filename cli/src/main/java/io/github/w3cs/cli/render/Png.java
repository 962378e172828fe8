package io.github.w3cs.cli.render;

import io.github.w3cs.cli.support.Backlog;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.render.Picture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes pictures. */
public final class Png {
    /** Compressing takes longer than drawing, and on a game's pictures the default level saves just 1% more. */
    private static final float DEFLATE_LEVEL_1 = 0.85f;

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
        var image = new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, picture.width(), picture.height(), picture.pixels());
        return () -> {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
            ImageWriteParam fastest = writer.getDefaultWriteParam();
            fastest.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            fastest.setCompressionQuality(DEFLATE_LEVEL_1);
            try (Output output = Output.open(terminal, file, inputs)) {
                try (var stream = new MemoryCacheImageOutputStream(output.stream())) {
                    writer.setOutput(stream);
                    writer.write(null, new IIOImage(image, null, null), fastest);
                }
                output.commit();
            } finally {
                writer.dispose();
            }
        };
    }
}
