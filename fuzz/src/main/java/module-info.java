import org.jspecify.annotations.NullMarked;

/** Fuzz targets. Jazzer runs them from the class path. */
@NullMarked
module io.github.w3cs.fuzz {
    requires io.github.w3cs.device;
    requires io.github.w3cs.trace;
    requires io.github.w3cs.fixtures;
    requires io.github.w3cs.render.software;
    requires static org.jspecify;
    requires io.github.w3cs.api;
    requires io.github.w3cs.reference;
    requires com.github.luben.zstd_jni;
}
