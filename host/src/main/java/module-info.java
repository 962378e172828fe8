import org.jspecify.annotations.NullMarked;

/** Runs a Windows game under Wine for the {@code record} and {@code run} verbs. */
@NullMarked
@SuppressWarnings("module") // its readers are built later
module io.github.w3cs.host {
    requires static org.jspecify;
    requires transitive io.github.w3cs.server;
    requires io.github.w3cs.proxy;

    exports io.github.w3cs.host to
            io.github.w3cs.cli;
}
