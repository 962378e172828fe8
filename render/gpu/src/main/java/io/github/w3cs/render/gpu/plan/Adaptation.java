package io.github.w3cs.render.gpu.plan;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.color.Srgb;
import io.github.w3cs.render.cost.ShaderCost;
import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.Channel;
import io.github.w3cs.render.ir.Instruction.Input;
import io.github.w3cs.render.ir.Instruction.Output;
import io.github.w3cs.render.ir.Instruction.Sample;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.RasterState;
import io.github.w3cs.render.pipeline.Sampling;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves into a pipeline's shaders what GPUs lack or do in different ways: the viewport, byte order of colours, depth
 * bias and some of sampling. The uniforms for that follow the pipeline's own.
 */
final class Adaptation {
    private static final int ROW = 4;
    /** After this many passes, of all the loops of a vertex or pixel together, llvmpipe leaves them in silence. */
    private static final int MAX_PASSES = 65_535;

    final Pipeline source;
    final GpuPipeline gpu;

    /** Where the attributes of {@link #gpu} lie in a vertex that is not repacked. */
    final List<VertexAttribute> attributes;
    /** Turns the draw's primitives into triangles, if they are not plain triangles already. */
    final @Nullable CpuShading cpuShading;

    private final List<ShaderCost> costs;
    private final boolean encodesSrgb;
    private final int viewport;
    private final int depthBias;
    private final List<SamplerEmulation> samplers = new ArrayList<>();

    /** Without {@code MULTISAMPLED_SRGB}, the shader encodes such colours, and they are blended as they are stored. */
    Adaptation(Pipeline source, Set<GpuDevice.Ability> abilities) {
        BlendState blend = source.blend();
        encodesSrgb = blend.srgb()
                && source.targets().samples() > 1
                && !abilities.contains(GpuDevice.Ability.MULTISAMPLED_SRGB);
        this.source = source;
        RasterState raster = source.raster();
        cpuShading = CpuShading.isNeeded(raster) ? new CpuShading(source) : null;
        viewport = source.uniforms().size();
        depthBias = viewport + ROW;
        int floats = depthBias + (hasDepthBias() ? ROW : 0);
        for (Sampling sampling : source.samplers()) {
            samplers.add(new SamplerEmulation(
                    sampling, samplers.size(), floats, abilities.contains(GpuDevice.Ability.FLOAT_FILTERING)));
            floats += samplers.getLast().uniformFloats();
        }
        if (floats * Float.BYTES > DrawCall.MAX_UNIFORM_BYTES) {
            throw new RenderException(Reason.LIMIT, "a draw cannot have more than 16 KiB of uniforms");
        }
        List<VertexAttribute> stored = cpuShading == null ? source.attributes() : cpuShading.attributes();
        Shader vertex = adaptVertex(cpuShading == null ? source.program().vertex() : cpuShading.passThrough(), stored);
        attributes = vertex.inputs().stream().map(input -> find(stored, input)).toList();
        costs = List.of(
                new ShaderCost(source.program().vertex()),
                new ShaderCost(source.program().pixel()));
        gpu = new GpuPipeline(
                new GpuProgram(new Program(vertex, adaptPixel()), floats / ROW, raster.flat() && cpuShading == null),
                VertexFormats.fetched(attributes),
                samplers.stream().map(SamplerEmulation::onDevice).toList(),
                raster.fill() == FillMode.SOLID ? raster.cull() : Cull.NONE,
                source.depthStencil(),
                new BlendState(
                        blend.color(),
                        blend.alpha(),
                        blend.factor(),
                        blend.writeMasks(),
                        blend.srgb() && !encodesSrgb,
                        blend.alphaToCoverage()),
                source.targets());
    }

    void requireShortLoops(float[] uniforms) {
        if (costs.get(0).passes(uniforms) > MAX_PASSES || costs.get(1).passes(uniforms) > MAX_PASSES) {
            throw new RenderException(
                    Reason.LIMIT,
                    "a shader's loops may run more than " + MAX_PASSES + " times for one vertex or pixel");
        }
    }

    /** Fills in the uniforms that follow the pipeline's own. */
    void writeUniforms(State state, DrawArea area, int targetWidth, int targetHeight, float[] uniforms) {
        uniforms[viewport] = 2 * area.scaleX() / targetWidth;
        uniforms[viewport + 1] = 2 * area.scaleY() / targetHeight;
        uniforms[viewport + 2] = (2 * area.offsetX() - targetWidth) / targetWidth;
        uniforms[viewport + 3] = (2 * area.offsetY() - targetHeight) / targetHeight;
        if (hasDepthBias()) {
            uniforms[depthBias] = source.raster().depthBias();
            uniforms[depthBias + 1] = source.raster().slopeScaledDepthBias();
        }
        for (int unit = 0; unit < samplers.size(); unit++) {
            samplers.get(unit).writeUniforms(state, uniforms);
        }
    }

    private boolean hasDepthBias() {
        RasterState raster = source.raster();
        return (raster.depthBias() != 0 || raster.slopeScaledDepthBias() != 0)
                && !source.program().pixel().outputs().contains(Semantic.DEPTH);
    }

    private Shader adaptVertex(Shader shader, List<VertexAttribute> stored) {
        var code = new ShaderBuilder();
        int[] clip = new int[ROW];
        Arrays.fill(clip, -1);
        shader.rewriteInto(code, (_, instruction) -> switch (instruction) {
            case Input input ->
                VertexFormats.read(code, input, find(stored, input.semantic()).format());
            case Output output
            when output.semantic().equals(Semantic.POSITION) -> {
                clip[output.component()] = output.value();
                yield output.value();
            }
            default -> adaptSampling(code, instruction);
        });
        int[] position = vector(ROW, i -> clip[i] < 0 ? code.constant(0) : clip[i]);
        int[] map = code.uniforms(viewport, ROW);
        code.output(
                Semantic.POSITION,
                vector(
                        ROW,
                        i -> i < 2
                                ? code.multiplyAdd(position[i], map[i], code.multiply(position[3], map[2 + i]))
                                : position[i]));
        return code.build();
    }

    /** The unit of the APIs' own depth bias differs between devices, so a biased draw writes its depth itself. */
    private Shader adaptPixel() {
        var code = new ShaderBuilder();
        source.program()
                .pixel()
                .rewriteInto(
                        code,
                        (_, instruction) -> instruction instanceof Output output && isEncoded(output)
                                ? code.emit(new Output(
                                        output.semantic(), output.component(), Srgb.encode(code, output.value())))
                                : adaptSampling(code, instruction));
        if (hasDepthBias()) {
            int depth = code.emit(new Input(Semantic.PIXEL, 2));
            int slope = code.compute(
                    Operator.MAX,
                    code.compute(Operator.ABS, code.compute(Operator.DDX, depth)),
                    code.compute(Operator.ABS, code.compute(Operator.DDY, depth)));
            int bias = code.multiplyAdd(slope, code.uniform(depthBias + 1), code.uniform(depthBias));
            code.output(Semantic.DEPTH, code.add(depth, bias));
        }
        return code.build();
    }

    private boolean isEncoded(Output output) {
        return encodesSrgb
                && output.semantic().usage() == Semantic.Usage.COLOR
                && output.component() < 3
                && source.targets().layout(output.semantic().index()).isBytes();
    }

    private int adaptSampling(ShaderBuilder code, Instruction instruction) {
        return switch (instruction) {
            case Sample sample ->
                samplers.stream()
                        .filter(emulation -> emulation.sampling.sampler() == sample.sampler())
                        .findFirst()
                        .orElseThrow()
                        .sample(code, sample);
            case Channel channel -> {
                int unit = ((Sample) code.definition(channel.sample())).sampler();
                yield samplers.get(unit).channel(channel);
            }
            default -> code.emit(instruction);
        };
    }

    private static VertexAttribute find(List<VertexAttribute> attributes, Semantic input) {
        return attributes.stream()
                .filter(attribute -> attribute.semantic().equals(input))
                .findFirst()
                .orElseThrow();
    }
}
