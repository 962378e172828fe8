package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.DepthSampling;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.Capabilities;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.syntax.Bytecode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pipeline of each draw, and keeps what an executor makes of it. A known pipeline costs no allocation. One
 * thread uses an instance at a time.
 *
 * @param <T> the executor's own form of a pipeline, which may be dropped at any time and so must own no resource
 */
public final class Pipelines<T> {
    /** Far above what a game uses; a stream that passes it starts the cache afresh. */
    private static final int CAPACITY = 2048;

    private final Capabilities capabilities;
    private final Function<Pipeline, T> compiler;
    private final Map<PipelineKey, Entry<T>> known = new HashMap<>();
    private final Map<Program, Program> programs = new HashMap<>();
    private final PipelineKey probe = new PipelineKey();

    private record Entry<T>(List<Sampling> samplers, T compiled) {}

    /** Starts an empty cache. {@code compiler} is called for each new pipeline, and may be the identity. */
    public Pipelines(Capabilities capabilities, Function<Pipeline, T> compiler) {
        this.capabilities = capabilities;
        this.compiler = compiler;
    }

    /**
     * Returns the executor's form of a draw's pipeline.
     *
     * @throws io.github.w3cs.render.RenderException if the draw needs more than the capabilities
     */
    public T of(Draw draw) {
        return of(draw, null);
    }

    /** {@return the same for a draw whose instances, if it has any, are the vertices of another} */
    public T of(Draw draw, @Nullable Draw instances) {
        Entry<T> entry = known.get(probe.describe(draw, instances));
        if (entry == null) {
            if (known.size() == CAPACITY) {
                known.clear();
                programs.clear();
            }
            Pipeline pipeline = create(draw, instances);
            entry = new Entry<>(pipeline.samplers(), compiler.apply(pipeline));
            known.put(probe.copy(), entry);
        }
        for (int i = 0; i < entry.samplers().size(); i++) {
            int sampler = entry.samplers().get(i).sampler();
            if (draw.state().surface(sampler) == null) {
                capabilities.require(Objects.requireNonNull(draw.state().texture(sampler)));
            }
        }
        return entry.compiled();
    }

    private Pipeline create(Draw draw, @Nullable Draw instances) {
        State state = draw.state();
        List<VertexAttribute> stored = VertexAttribute.of(draw, instances);
        var uniforms = new UniformLayout.Builder();
        Blob pixelBytes = state.pixelShader();
        Bytecode pixelShader = pixelBytes == null ? null : ProgrammedStages.parse(pixelBytes, false);
        Shader pixel = pixelShader == null
                ? FixedPixel.lower(state, uniforms)
                : ProgrammedStages.pixel(pixelShader, state, uniforms);
        pixel = BlendState.withoutUnwritten(state, pixel);
        // Vertices that arrive in screen space pass by the vertex shader.
        boolean transformed = stored.stream().anyMatch(part -> part.semantic().equals(FixedTransform.TRANSFORMED));
        Blob vertexBytes = transformed ? null : state.vertexShader();
        boolean fogged = pixelShader == null || pixelShader.profile().major() < 3;
        Shader vertex = vertexBytes == null
                ? FixedVertex.lower(state, draw.primitive(), stored, pixel.inputs(), fogged, uniforms)
                : ProgrammedStages.vertex(ProgrammedStages.parse(vertexBytes, true), draw, stored, fogged, uniforms);
        Program program = programs.computeIfAbsent(Program.link(vertex, pixel), Function.identity());
        TargetFormats targets = TargetFormats.of(state.targets());
        var pipeline = new Pipeline(
                program,
                uniforms.build(program),
                program.vertex().inputs().stream()
                        .flatMap(input ->
                                stored.stream().filter(part -> part.semantic().equals(input)))
                        .toList(),
                Stream.concat(program.vertex().samplers().stream(), program.pixel().samplers().stream())
                        .map(sampler -> Sampling.of(state, sampler))
                        .toList(),
                RasterState.of(state, draw.primitive(), program, targets.samples()),
                DepthStencilState.of(state, targets.depth()),
                BlendState.of(state, targets, program.pixel()),
                targets);
        requireFeatures(pipeline);
        for (Sampling sampling : pipeline.samplers()) {
            requireIf(DepthSamples.of(state, sampling.sampler()) != DepthSampling.NONE, Feature.DEPTH_TEXTURES);
        }
        return pipeline;
    }

    private void requireFeatures(Pipeline pipeline) {
        RasterState raster = pipeline.raster();
        requireIf(
                raster.pointSprite() || pipeline.program().vertex().outputs().contains(Semantic.POINT_SIZE),
                Feature.LARGE_POINTS);
        requireIf(!raster.wrapped().isEmpty(), Feature.COORDINATE_WRAP);
        requireIf(pipeline.blend().srgb(), Feature.SRGB);
        requireIf(pipeline.blend().alphaToCoverage(), Feature.ALPHA_TO_COVERAGE);
        requireIf(raster.skippedSamples() != 0, Feature.SAMPLE_MASKS);
        requireIf(pipeline.targets().colors().size() > 1, Feature.MULTIPLE_TARGETS);
        requireBlending(pipeline.blend(), pipeline.targets());
        for (VertexAttribute attribute : pipeline.attributes()) {
            requireIf(attribute.format().id() > DeclType.UBYTE4.id(), Feature.PACKED_VERTICES);
        }
        for (Sampling sampling : pipeline.samplers()) {
            requireIf(sampling.anisotropy() > 1, Feature.ANISOTROPY);
            requireIf(sampling.srgb(), Feature.SRGB);
        }
    }

    private void requireBlending(BlendState blend, TargetFormats targets) {
        for (int target = 0; target < targets.colors().size(); target++) {
            SurfaceFormat format = targets.colors().get(target);
            if (blend.enabled()
                    && !targets.layout(target).isBytes()
                    && !capabilities.surfaces().blendable().contains(format)) {
                throw new RenderException(Reason.UNSUPPORTED, "this renderer cannot blend into " + format.d3dName());
            }
        }
    }

    private void requireIf(boolean needed, Feature feature) {
        if (needed) {
            capabilities.require(feature);
        }
    }
}
