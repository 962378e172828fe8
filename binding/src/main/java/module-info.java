import org.jspecify.annotations.NullMarked;

/** Replays named Direct3D calls on the devices. It serves the importer and the proxy, and has no API of its own. */
@NullMarked
@SuppressWarnings("module") // its users are built after it
module io.github.w3cs.binding {
    requires transitive io.github.w3cs.device;
    requires static org.jspecify;

    exports io.github.w3cs.binding to
            io.github.w3cs.proxy,
            io.github.w3cs.trace;
}
