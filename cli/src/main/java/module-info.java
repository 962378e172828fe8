import org.jspecify.annotations.NullMarked;

/** The {@code w3cs} command. */
@NullMarked
module io.github.w3cs.cli {
    requires static org.jspecify;
    requires com.github.luben.zstd_jni;
    requires com.grack.nanojson;
    requires info.picocli;
    requires io.github.w3cs.api;
    requires io.github.w3cs.device;
    requires io.github.w3cs.trace;
    requires io.github.w3cs.tck;
    requires io.github.w3cs.fixtures;
    requires io.github.w3cs.host;
    requires io.github.w3cs.server;
    requires io.github.w3cs.inspect;
    requires io.github.w3cs.stream;
    requires java.logging;
    requires jdk.httpserver;
    requires java.management;
    requires io.github.w3cs.render;
    requires io.github.w3cs.render.gl;
    requires io.github.w3cs.render.webgpu;
    requires java.desktop;

    opens io.github.w3cs.cli to
            info.picocli;
    opens io.github.w3cs.cli.inspect to
            info.picocli;
    opens io.github.w3cs.cli.render to
            info.picocli;
    opens io.github.w3cs.cli.support to
            info.picocli;
}
