import org.jspecify.annotations.NullMarked;

/**
 * Compiles Direct3D state and shaders for a renderer. Start at {@link io.github.w3cs.render.pass.PassRenderer} and
 * {@link io.github.w3cs.render.pipeline.Pipelines}.
 */
@NullMarked
@SuppressWarnings("module") // the modules that it exports to are built later
module io.github.w3cs.render.compiler {
    requires static org.jspecify;
    requires transitive io.github.w3cs.render;

    exports io.github.w3cs.render.bytecode;
    exports io.github.w3cs.render.ir;
    exports io.github.w3cs.render.pass;
    exports io.github.w3cs.render.pipeline;
    exports io.github.w3cs.render.color to
            io.github.w3cs.device,
            io.github.w3cs.render.gpu,
            io.github.w3cs.render.software;
    exports io.github.w3cs.render.cost to
            io.github.w3cs.render.gpu,
            io.github.w3cs.render.software;
    exports io.github.w3cs.render.geometry to
            io.github.w3cs.inspect,
            io.github.w3cs.device,
            io.github.w3cs.render.gpu,
            io.github.w3cs.render.software;
    exports io.github.w3cs.render.probe to
            io.github.w3cs.cli,
            io.github.w3cs.fixtures,
            io.github.w3cs.fuzz,
            io.github.w3cs.tck;
    exports io.github.w3cs.render.syntax to
            io.github.w3cs.inspect,
            io.github.w3cs.cli,
            io.github.w3cs.device,
            io.github.w3cs.fixtures,
            io.github.w3cs.fuzz,
            io.github.w3cs.render.software,
            io.github.w3cs.tck;

    provides io.github.w3cs.fidelity.VertexShaders with
            io.github.w3cs.render.placement.ShaderProjections;
}
