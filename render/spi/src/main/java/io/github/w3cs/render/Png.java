package io.github.w3cs.render;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Keeps ImageIO apart from {@link Picture}, which a browser runs too. */
final class Png {
    /** Compressing takes longer than drawing, and on a game's pictures the default level saves just 1% more. */
    private static final float DEFLATE_LEVEL_1 = 0.85f;

    private Png() {}

    static byte[] encode(int width, int height, int[] argb, boolean withAlpha) {
        var image =
                new BufferedImage(width, height, withAlpha ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, width, height, argb);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        ImageWriteParam fastest = writer.getDefaultWriteParam();
        fastest.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        fastest.setCompressionQuality(DEFLATE_LEVEL_1);
        var bytes = new ByteArrayOutputStream();
        try (var stream = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(stream);
            writer.write(null, new IIOImage(image, null, null), fastest);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }
}
