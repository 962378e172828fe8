import org.jspecify.annotations.NullMarked;

/** The executor for WebGPU. A page binds {@link io.github.w3cs.render.webgpu.WebGpu} to its device. */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built later
module io.github.w3cs.render.webgpu {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render.gpu;
    requires com.grack.nanojson;

    exports io.github.w3cs.render.webgpu to
            io.github.w3cs.cli;
}
