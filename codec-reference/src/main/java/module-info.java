import org.jspecify.annotations.NullMarked;

/** The reference codec, found as {@code Codec.named("reference")}. */
@NullMarked
@SuppressWarnings("module") // the fuzz module is built later
module io.github.w3cs.reference {
    requires static org.jspecify;
    requires transitive io.github.w3cs.api;
    requires io.github.w3cs.spec;
    requires com.github.luben.zstd_jni;
    requires com.grack.nanojson;

    exports io.github.w3cs.reference;
    exports io.github.w3cs.reference.transport to
            io.github.w3cs.fuzz;
    exports io.github.w3cs.reference.v1 to
            io.github.w3cs.fuzz;
    exports io.github.w3cs.reference.v2 to
            io.github.w3cs.fuzz;

    provides io.github.w3cs.codec.Codec with
            io.github.w3cs.reference.ReferenceCodec;
}
