package io.github.w3cs.render.gl;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.frame.Color;
import io.github.w3cs.render.gpu.plan.DrawCall;
import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.pipeline.BlendState;
import io.github.w3cs.render.pipeline.DepthStencilState;
import io.github.w3cs.render.pipeline.DrawArea;
import io.github.w3cs.render.pipeline.VertexAttribute;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets a context up for each draw with as few calls as it can, since each is costly in a browser. */
@SuppressWarnings("ReferenceEquality") // draws that agree share one pipeline
final class GlState {
    private static final int UNKNOWN = -1;

    private final Gl gl;
    private final int[] textures = new int[DrawCall.MAX_TEXTURES];
    private final int[] samplers = new int[DrawCall.MAX_TEXTURES];
    /** The attributes that step with each instance. */
    private final BitSet instanced = new BitSet();

    private boolean coversByAlpha;
    private @Nullable GlPipeline pipeline;
    private int program;
    private int attributes;
    private int vertexOffset;
    private int stride;
    private int left;
    private int top;
    private int right;
    private int bottom;
    private float minDepth;
    private float maxDepth;

    GlState(Gl gl) {
        this.gl = gl;
        forget();
    }

    /** Notes that other code has changed the context. */
    void forget() {
        pipeline = null;
        program = UNKNOWN;
        left = UNKNOWN;
        minDepth = UNKNOWN;
        Arrays.fill(textures, UNKNOWN);
    }

    void apply(GlPipeline next, DrawCall call) {
        boolean changed = next != pipeline;
        if (changed) {
            usePipeline(next, pipeline == null ? null : pipeline.state);
            pipeline = next;
        }
        if (changed || call.vertexOffset() != vertexOffset || call.stride() != stride || call.instanceStride() != 0) {
            vertexOffset = call.vertexOffset();
            stride = call.stride();
            pointAt(next.state.attributes(), call);
        }
        for (int unit = 0; unit < next.samplers.length; unit++) {
            if (textures[unit] != call.texture(unit)) {
                textures[unit] = call.texture(unit);
                gl.activeTexture(GlEnums.TEXTURE0 + unit);
                gl.bindTexture(next.textureTargets[unit], textures[unit]);
            }
        }
        DrawArea area = call.area();
        if (area.left() != left || area.top() != top || area.right() != right || area.bottom() != bottom) {
            left = area.left();
            top = area.top();
            right = area.right();
            bottom = area.bottom();
            gl.scissor(left, top, right - left, bottom - top);
        }
        if (call.minDepth() != minDepth || call.maxDepth() != maxDepth) {
            minDepth = call.minDepth();
            maxDepth = call.maxDepth();
            gl.depthRange(minDepth, maxDepth);
        }
    }

    private void usePipeline(GlPipeline next, @Nullable GpuPipeline before) {
        GpuPipeline state = next.state;
        int wanted = next.program();
        if (program != wanted) {
            program = wanted;
            gl.useProgram(program);
        }
        for (int unit = 0; unit < next.samplers.length; unit++) {
            if (samplers[unit] != next.samplers[unit]) {
                samplers[unit] = next.samplers[unit];
                gl.bindSampler(unit, samplers[unit]);
            }
        }
        while (attributes < state.attributes().size()) {
            gl.enableVertexAttribArray(attributes++);
        }
        while (attributes > state.attributes().size()) {
            gl.disableVertexAttribArray(--attributes);
        }
        if ((before == null || before.cull() != state.cull()) && enable(GlEnums.CULL_FACE, state.cull() != Cull.NONE)) {
            gl.cullFace(state.cull() == Cull.CW ? GlEnums.FRONT : GlEnums.BACK);
        }
        if (before == null || !before.depthStencil().equals(state.depthStencil())) {
            use(state.depthStencil());
        }
        if (before == null || !before.blend().equals(state.blend())) {
            use(state.blend());
        }
    }

    private void pointAt(List<VertexAttribute> stored, DrawCall call) {
        for (int location = 0; location < stored.size(); location++) {
            VertexAttribute attribute = stored.get(location);
            DeclType format = attribute.format();
            int type = GlEnums.of(format);
            boolean normalized = type == GlEnums.UNSIGNED_BYTE || type == GlEnums.UNSIGNED_SHORT;
            boolean perInstance = attribute.perInstance();
            gl.vertexAttribPointer(
                    location,
                    format.components(),
                    type,
                    normalized,
                    perInstance ? call.instanceStride() : stride,
                    (perInstance ? call.instanceOffset() : vertexOffset) + attribute.offset());
            if (instanced.get(location) != perInstance) {
                instanced.set(location, perInstance);
                gl.vertexAttribDivisor(location, perInstance ? 1 : 0);
            }
        }
    }

    private void use(DepthStencilState tests) {
        if (enable(GlEnums.DEPTH_TEST, tests.depthWrite() || tests.depthTest() != CompareFunc.ALWAYS)) {
            gl.depthFunc(GlEnums.of(tests.depthTest()));
            gl.depthMask(tests.depthWrite());
        }
        DepthStencilState.Stencil stencil = tests.stencil();
        enable(GlEnums.STENCIL_TEST, stencil != null);
        if (stencil != null) {
            gl.stencilMask(stencil.writeMask());
            use(GlEnums.FRONT, stencil, stencil.clockwise());
            use(GlEnums.BACK, stencil, stencil.counterClockwise());
        }
    }

    private void use(int side, DepthStencilState.Stencil stencil, DepthStencilState.Face face) {
        gl.stencilFuncSeparate(side, GlEnums.of(face.test()), stencil.reference(), stencil.readMask());
        gl.stencilOpSeparate(side, GlEnums.of(face.fail()), GlEnums.of(face.depthFail()), GlEnums.of(face.pass()));
    }

    private void use(BlendState blend) {
        if (coversByAlpha != blend.alphaToCoverage()) {
            coversByAlpha = enable(GlEnums.SAMPLE_ALPHA_TO_COVERAGE, blend.alphaToCoverage());
        }
        int first = blend.writeMasks().get(0);
        gl.colorMask((first & 1) != 0, (first & 2) != 0, (first & 4) != 0, (first & 8) != 0);
        for (int target = 1; target < blend.writeMasks().size(); target++) {
            int mask = blend.writeMasks().get(target);
            gl.colorMaski(target, (mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0, (mask & 8) != 0);
        }
        if (enable(GlEnums.BLEND, blend.enabled())) {
            Color factor = Color.ofArgb(blend.factor());
            gl.blendColor(factor.red(), factor.green(), factor.blue(), factor.alpha());
            gl.blendEquationSeparate(
                    GlEnums.of(blend.color().op()), GlEnums.of(blend.alpha().op()));
            gl.blendFuncSeparate(
                    GlEnums.of(blend.color().source()),
                    GlEnums.of(blend.color().destination()),
                    GlEnums.of(blend.alpha().source()),
                    GlEnums.of(blend.alpha().destination()));
        }
    }

    private boolean enable(int capability, boolean on) {
        if (on) {
            gl.enable(capability);
        } else {
            gl.disable(capability);
        }
        return on;
    }
}
