package io.github.w3cs.device.sprite;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.frame.Rect;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Glyphs in a texture. A character without a glyph takes that of {@code ?}, or no room if that is missing too. A line
 * feed starts a line, and a carriage return is ignored.
 *
 * @param texture the texture
 * @param glyphs the glyph of each code point
 * @param lineHeight the texels from one line to the next
 */
public record BitmapFont(DdSurface texture, Map<Integer, Glyph> glyphs, float lineHeight) {
    /**
     * One character.
     *
     * @param source its texels, which may be none
     * @param offsetX how far right of the pen they go
     * @param offsetY how far below the top of the line they go
     * @param advance how far the pen then moves
     */
    public record Glyph(Rect source, float offsetX, float offsetY, float advance) {}

    /** Copies the map. */
    public BitmapFont {
        glyphs = Map.copyOf(glyphs);
    }

    /** {@return the font of characters that fill equal cells row after row; a space is added if they have none} */
    public static BitmapFont ofGrid(
            DdSurface texture, String characters, int cellWidth, int cellHeight, float advance) {
        int[] codePoints = characters.codePoints().toArray();
        check(cellWidth > 0 && cellHeight > 0, "a cell cannot be empty");
        int columns = texture.width() / cellWidth;
        check(codePoints.length <= columns * (texture.height() / cellHeight), "the texture has too few cells");
        Map<Integer, Glyph> glyphs = new HashMap<>(Map.of((int) ' ', new Glyph(new Rect(0, 0, 0, 0), 0, 0, advance)));
        for (int i = 0; i < codePoints.length; i++) {
            int left = i % columns * cellWidth;
            int top = i / columns * cellHeight;
            var cell = new Rect(left, top, left + cellWidth, top + cellHeight);
            glyphs.put(codePoints[i], new Glyph(cell, (advance - cellWidth) / 2, 0, advance));
        }
        return new BitmapFont(texture, glyphs, cellHeight);
    }

    /** {@return the width of the longest line in texels} */
    public float width(String text) {
        return layOut(text, glyph -> {});
    }

    /** {@return the height of all lines in texels} */
    public float height(String text) {
        return lineHeight
                * (1 + text.chars().filter(character -> character == '\n').count());
    }

    /** Hands over each glyph, placed from the origin, and returns the width. */
    float layOut(String text, Consumer<Sprite> placed) {
        float x = 0;
        float y = 0;
        float width = 0;
        for (int codePoint : text.codePoints().toArray()) {
            Glyph glyph = glyphs.getOrDefault(codePoint, glyphs.get((int) '?'));
            if (codePoint == '\n') {
                x = 0;
                y += lineHeight;
            } else if (codePoint != '\r' && glyph != null) {
                if (!glyph.source().isEmpty()) {
                    placed.accept(Sprite.of(texture, glyph.source()).at(x + glyph.offsetX(), y + glyph.offsetY()));
                }
                x += glyph.advance();
                width = Math.max(width, x);
            }
        }
        return width;
    }
}
