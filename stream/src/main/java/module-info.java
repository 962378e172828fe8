import org.jspecify.annotations.NullMarked;

/** Live streaming without I/O or a clock: the relay, the receiver, content packs, and a simulated link. */
@NullMarked
@SuppressWarnings("module") // the modules that are named below are built after this one
module io.github.w3cs.stream {
    requires static org.jspecify;
    requires transitive io.github.w3cs.api;

    exports io.github.w3cs.stream;
    exports io.github.w3cs.stream.pack;
    exports io.github.w3cs.stream.receiver;
    exports io.github.w3cs.stream.relay;
    exports io.github.w3cs.stream.pace to
            io.github.w3cs.server;
    exports io.github.w3cs.stream.packing to
            io.github.w3cs.cli;
    exports io.github.w3cs.stream.sim to
            io.github.w3cs.cli;
    exports io.github.w3cs.stream.support to
            io.github.w3cs.cli,
            io.github.w3cs.server;
}
