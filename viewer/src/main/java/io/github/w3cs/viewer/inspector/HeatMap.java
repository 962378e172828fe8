package io.github.w3cs.viewer.inspector;

import io.github.w3cs.render.Picture;
import java.util.List;

/** Colours for counts of fragments. */
final class HeatMap {
    /** For counts from 0; the last is for all higher ones too. They brighten evenly, so they read in grey as well. */
    static final List<Integer> COLOURS = List.of(
            0xFF000000, 0xFF241468, 0xFF5B1E8C, 0xFF94257F, 0xFFC93763, 0xFFEE5E3E, 0xFFFB9326, 0xFFF8CB3A, 0xFFFFFFD0);

    private HeatMap() {}

    static Picture of(int[] counts, int width, int height) {
        int[] colours = COLOURS.stream().mapToInt(Integer::intValue).toArray();
        var picture = new Picture(width, height);
        for (int i = 0; i < counts.length; i++) {
            picture.pixels()[i] = colours[Math.min(counts[i], colours.length - 1)];
        }
        return picture;
    }
}
