package io.github.w3cs.device.legacy;

import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import org.jspecify.annotations.Nullable;

/** The box around the pixels that a program wrote, with alpha 0 in the others. */
record Patch(Texture texels, Rect from, Rect to) {
    /** Returns the change of a rectangle, or null if there is none. */
    static @Nullable Patch between(Rect rect, Format format, int[] before, int[] after) {
        int left = rect.width();
        int top = rect.height();
        int right = 0;
        int bottom = 0;
        for (int i = 0; i < after.length; i++) {
            if (after[i] != before[i]) {
                left = Math.min(left, i % rect.width());
                top = Math.min(top, i / rect.width());
                right = Math.max(right, i % rect.width() + 1);
                bottom = i / rect.width() + 1;
            }
        }
        if (right == 0) {
            return null;
        }
        Level patch = MipChain.createSurface(right - left, bottom - top, Format.A8R8G8B8, Pool.SYSTEMMEM);
        int[] texels = new int[patch.width() * patch.height()];
        for (int i = 0; i < texels.length; i++) {
            int at = (top + i / patch.width()) * rect.width() + left + i % patch.width();
            texels[i] = after[at] == before[at] ? 0 : format.toArgb(after[at]);
        }
        patch.write(patch.bounds(), texels);
        var to = new Rect(rect.left() + left, rect.top() + top, rect.left() + right, rect.top() + bottom);
        return new Patch(patch.container().version(Palette.BLACK), patch.bounds(), to);
    }
}
