import org.jspecify.annotations.NullMarked;

/** The conformance kit. It is open because JUnit and jqwik call its tests by reflection. */
@NullMarked
@SuppressWarnings("module") // the command line is built later
open module io.github.w3cs.tck {
    requires static org.jspecify;
    requires transitive io.github.w3cs.api;
    requires transitive io.github.w3cs.render;
    requires io.github.w3cs.render.compiler;
    requires transitive net.jqwik.api;
    requires com.github.luben.zstd_jni;
    requires com.grack.nanojson;
    requires io.github.w3cs.fixtures;
    requires io.github.w3cs.spec;
    requires java.desktop;
    requires java.logging;
    requires java.xml;
    requires org.assertj.core;
    requires org.junit.jupiter.api;
    requires org.junit.jupiter.params;
    requires org.junit.platform.launcher;

    exports io.github.w3cs.tck.render;
    exports io.github.w3cs.tck.run to
            io.github.w3cs.cli;
    exports io.github.w3cs.tck;

    provides net.jqwik.api.providers.ArbitraryProvider with
            io.github.w3cs.tck.streams.DiceProvider;
}
