import org.jspecify.annotations.NullMarked;

/** Frames, Direct3D names, and the interfaces of W3CS codecs. Start at {@link io.github.w3cs.codec.FrameReader}. */
@NullMarked
@SuppressWarnings("module") // the codec is built after this
module io.github.w3cs.api {
    requires static org.jspecify;

    exports io.github.w3cs.codec;
    exports io.github.w3cs.d3d;
    exports io.github.w3cs.fidelity to
            io.github.w3cs.fast,
            io.github.w3cs.render.compiler;
    exports io.github.w3cs.frame;
    exports io.github.w3cs.wire;

    uses io.github.w3cs.codec.Codec;
    uses io.github.w3cs.fidelity.VertexShaders;
}
