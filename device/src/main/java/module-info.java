import org.jspecify.annotations.NullMarked;

/** Devices that turn Direct3D calls into frames. Start at {@link io.github.w3cs.device.direct3d.Device9}. */
@NullMarked
module io.github.w3cs.device {
    requires transitive io.github.w3cs.api;
    requires transitive io.github.w3cs.render;
    requires io.github.w3cs.render.compiler;
    requires static org.jspecify;

    exports io.github.w3cs.device;
    exports io.github.w3cs.device.core;
    exports io.github.w3cs.device.direct3d;
    exports io.github.w3cs.device.legacy;
}
