package io.github.w3cs.device.sprite;

import io.github.w3cs.device.legacy.DdSurface;
import io.github.w3cs.frame.Rect;

/**
 * A part of a texture and where it goes. Start from {@link #of} and use the other methods.
 *
 * @param texture the texture
 * @param source its texels
 * @param x the column of the origin on the target, where a whole number is a pixel's left edge
 * @param y the row of the origin
 * @param originX the point across the source, in texels, that it is placed by and turned about
 * @param originY that point down the source
 * @param scaleX pixels for each texel across
 * @param scaleY pixels for each texel down
 * @param rotation radians clockwise
 * @param flipX whether the picture is mirrored from left to right, in place
 * @param flipY whether it is mirrored from top to bottom
 * @param tint the ARGB colour that it is multiplied by
 */
public record Sprite(
        DdSurface texture,
        Rect source,
        float x,
        float y,
        float originX,
        float originY,
        float scaleX,
        float scaleY,
        float rotation,
        boolean flipX,
        boolean flipY,
        int tint) {
    private static final int WHITE = 0xFFFFFFFF;

    /** {@return a whole texture in the target's corner} */
    public static Sprite of(DdSurface texture) {
        return of(texture, new Rect(0, 0, texture.width(), texture.height()));
    }

    /** {@return a part of a texture in the target's corner} */
    public static Sprite of(DdSurface texture, Rect source) {
        return new Sprite(texture, source, 0, 0, 0, 0, 1, 1, 0, false, false, WHITE);
    }

    /** {@return this sprite with its origin at another place} */
    public Sprite at(float column, float row) {
        return new Sprite(texture, source, column, row, originX, originY, scaleX, scaleY, rotation, flipX, flipY, tint);
    }

    /** {@return this sprite with another origin} */
    public Sprite about(float across, float down) {
        return new Sprite(texture, source, x, y, across, down, scaleX, scaleY, rotation, flipX, flipY, tint);
    }

    /** {@return this sprite with its centre as the origin} */
    public Sprite centred() {
        return about(source.width() / 2f, source.height() / 2f);
    }

    /** {@return this sprite at another scale} */
    public Sprite scaled(float across, float down) {
        return new Sprite(texture, source, x, y, originX, originY, across, down, rotation, flipX, flipY, tint);
    }

    /** {@return this sprite at another rotation} */
    public Sprite rotated(float radians) {
        return new Sprite(texture, source, x, y, originX, originY, scaleX, scaleY, radians, flipX, flipY, tint);
    }

    /** {@return this sprite, mirrored or not each way} */
    public Sprite flipped(boolean across, boolean down) {
        return new Sprite(texture, source, x, y, originX, originY, scaleX, scaleY, rotation, across, down, tint);
    }

    /** {@return this sprite with another tint} */
    public Sprite tinted(int argb) {
        return new Sprite(texture, source, x, y, originX, originY, scaleX, scaleY, rotation, flipX, flipY, argb);
    }
}
