import org.jspecify.annotations.NullMarked;

/** Reads apitrace's recordings as frames. Start at {@link io.github.w3cs.device.trace.TraceReader}. */
@NullMarked
module io.github.w3cs.trace {
    requires transitive io.github.w3cs.api;
    requires com.github.luben.zstd_jni;
    requires io.github.w3cs.binding;
    requires org.apache.commons.compress;
    requires static org.jspecify;

    exports io.github.w3cs.device.trace;
}
