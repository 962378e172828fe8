package io.github.w3cs.device.engine;

import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;

/** What the device holds of a MANAGED texture that has been written without becoming dirty. */
final class ResidentCopy {
    private final MipChain original;
    private final MipChain copy;

    /** Copies all of a texture as it is now. */
    ResidentCopy(MipChain original) {
        this.original = original;
        Level top = original.level(0);
        copy = MipChain.create(
                top.width(),
                top.height(),
                original.layers(),
                original.levelCount(),
                original.usage(),
                top.format(),
                Pool.MANAGED);
        System.arraycopy(original.memory(), 0, copy.memory(), 0, copy.memory().length);
        copy.addDirtyRect(0, null);
        original.dirty().clear();
    }

    /** Takes what has become dirty, and returns the content. */
    Texture version(Palette palette) {
        for (int level = 0; level < copy.levelCount() && !original.dirty().isEmpty(); level++) {
            for (int layer = 0; layer < copy.layers().count(level); layer++) {
                Level source = original.layer(level, layer);
                for (Rect rect : original.dirty().of(source, level, layer)) {
                    copy.layer(level, layer).copyBlocks(source, rect, rect.left(), rect.top());
                }
            }
        }
        original.dirty().clear();
        if (copy.getLod() != original.getLod()) {
            copy.setLod(original.getLod());
        }
        return copy.version(palette);
    }
}
