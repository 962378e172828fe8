import org.jspecify.annotations.NullMarked;

/** Sprites and text on the DirectX 5 device. Start at {@link io.github.w3cs.device.sprite.SpriteBatch}. */
@NullMarked
module io.github.w3cs.sprites {
    requires transitive io.github.w3cs.device;
    requires io.github.w3cs.render.compiler;
    requires static org.jspecify;

    exports io.github.w3cs.device.sprite;
}
