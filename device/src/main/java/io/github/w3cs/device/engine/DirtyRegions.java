package io.github.w3cs.device.engine;

import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Rect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The texels of a texture that have changed since it was last copied, as rectangles of its largest level. */
final class DirtyRegions {
    /** More are replaced by the rectangle around them. */
    private static final int MOST_RECTS = 64;

    /** The rectangle of a run of faces or slices. */
    private record Region(int firstLayer, int endLayer, Rect rect) {
        Region union(Region other) {
            return new Region(
                    Math.min(firstLayer, other.firstLayer),
                    Math.max(endLayer, other.endLayer),
                    new Rect(
                            Math.min(rect.left(), other.rect.left()),
                            Math.min(rect.top(), other.rect.top()),
                            Math.max(rect.right(), other.rect.right()),
                            Math.max(rect.bottom(), other.rect.bottom())));
        }
    }

    private final boolean isVolume;
    private final Set<Region> regions = new LinkedHashSet<>();

    /** Starts with everything dirty. */
    DirtyRegions(Rect bounds, Layers layers) {
        isVolume = layers.shape() == Layers.Shape.VOLUME;
        regions.add(new Region(0, layers.count(0), bounds));
    }

    void add(int level, int layer, Rect rect) {
        int shift = isVolume ? level : 0;
        var scaled = new Rect(rect.left() << level, rect.top() << level, rect.right() << level, rect.bottom() << level);
        regions.add(new Region(layer << shift, (layer + 1) << shift, scaled));
        if (regions.size() > MOST_RECTS) {
            Region all = regions.stream().reduce(Region::union).orElseThrow();
            regions.clear();
            regions.add(all);
        }
    }

    /** Returns the dirty rectangles of an image, in whole blocks. */
    List<Rect> of(Level image, int level, int layer) {
        int shift = isVolume ? level : 0;
        int step = 1 << level;
        List<Rect> rects = regions.stream()
                .filter(region -> layer >= region.firstLayer() >> shift && layer <= (region.endLayer() - 1) >> shift)
                .map(Region::rect)
                .map(rect -> image.blocksAround(new Rect(
                        Math.min(rect.left() / step, image.width() - 1),
                        Math.min(rect.top() / step, image.height() - 1),
                        Math.ceilDiv(rect.right(), step),
                        Math.ceilDiv(rect.bottom(), step))))
                .distinct()
                .toList();
        return rects.contains(image.bounds()) ? List.of(image.bounds()) : rects;
    }

    boolean isEmpty() {
        return regions.isEmpty();
    }

    void clear() {
        regions.clear();
    }
}
