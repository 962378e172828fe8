import org.jspecify.annotations.NullMarked;

/** The W3CS specification: the text of its rules, and parsers generated from its Kaitai Struct layouts. */
@NullMarked
@SuppressWarnings("module") // the reference codec is built later
module io.github.w3cs.spec {
    requires static org.jspecify;
    requires transitive kaitai.struct.runtime;

    exports io.github.w3cs.spec;
    exports io.github.w3cs.spec.parser to
            io.github.w3cs.reference;
}
