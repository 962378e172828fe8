import org.jspecify.annotations.NullMarked;

/** The DLLs that stand in for Direct3D 8 and 9, and their other end. Start at {@link io.github.w3cs.proxy.GameProxy}. */
@NullMarked
module io.github.w3cs.proxy {
    requires transitive io.github.w3cs.device;
    requires io.github.w3cs.binding;
    requires static org.jspecify;

    exports io.github.w3cs.proxy;
}
