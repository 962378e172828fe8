import org.jspecify.annotations.NullMarked;

/** The codec named {@code fast}. It is faster still with {@code --add-modules jdk.incubator.vector}. */
@NullMarked
module io.github.w3cs.fast {
    requires transitive io.github.w3cs.api;
    requires com.github.luben.zstd_jni;
    requires com.grack.nanojson;
    requires static jdk.incubator.vector;
    requires static org.jspecify;

    exports io.github.w3cs.fast;

    provides io.github.w3cs.codec.Codec with
            io.github.w3cs.fast.FastCodec;
}
