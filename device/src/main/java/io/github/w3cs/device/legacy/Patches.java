package io.github.w3cs.device.legacy;

import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.engine.Level;
import io.github.w3cs.device.engine.MipChain;
import io.github.w3cs.device.engine.Palette;
import io.github.w3cs.frame.Rect;

/** Turns the pixels that a program wrote into one keyed copy of the box around them. */
final class Patches {
    private Patches() {}

    static void draw(Target target, Rect rect, Format format, int[] before, int[] after) {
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
            return;
        }
        Level patch = MipChain.createSurface(right - left, bottom - top, Format.A8R8G8B8, Pool.SYSTEMMEM);
        int[] texels = new int[patch.width() * patch.height()];
        for (int i = 0; i < texels.length; i++) {
            int at = (top + i / patch.width()) * rect.width() + left + i % patch.width();
            texels[i] = after[at] == before[at] ? 0 : format.toArgb(after[at]);
        }
        patch.write(patch.bounds(), texels);
        var to = new Rect(rect.left() + left, rect.top() + top, rect.left() + right, rect.top() + bottom);
        target.copy(patch.container().version(Palette.BLACK), patch.bounds(), to, true);
    }
}
