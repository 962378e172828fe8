package io.github.w3cs.render.gl;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Color;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.gl.glsl.Glsl;
import io.github.w3cs.render.gpu.plan.DrawCall;
import io.github.w3cs.render.gpu.plan.GpuDevice;
import io.github.w3cs.render.gpu.plan.GpuPipeline;
import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.gpu.plan.ResourceCache;
import io.github.w3cs.render.gpu.plan.TextureImage;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A GL context as a device.  */
final class GlDevice implements GpuDevice<GlPipeline> {
    private static final int MAX_PROGRAMS = 512;

    private final Gl gl;
    private final GlState state;
    private final Traits traits;
    private final ResourceCache<GpuProgram> programs;
    private final GlTextures textures;
    private final int vertices;
    private final int indices;
    private final int uniforms;
    private final GlSurfaces surfaces;
    private final Gl.@Nullable Queries queries;
    private boolean counting;
    private boolean endsInClear;

    GlDevice(Gl gl) {
        this.gl = gl;
        gl.makeCurrent();
        state = new GlState(gl);
        textures = new GlTextures(gl);
        int maxSize =
                Math.min(gl.getInteger(GlEnums.MAX_TEXTURE_SIZE), gl.getInteger(GlEnums.MAX_CUBE_MAP_TEXTURE_SIZE));
        queries = gl.queries();
        traits = new Traits(maxSize, gl.getInteger(GlEnums.MAX_3D_TEXTURE_SIZE), abilities(gl));
        programs = new ResourceCache<>(MAX_PROGRAMS, Integer.MAX_VALUE, this::link, gl::deleteProgram);
        vertices = createBuffer(Buffer.VERTICES);
        indices = createBuffer(Buffer.INDICES);
        uniforms = createBuffer(Buffer.UNIFORMS);
        surfaces = new GlSurfaces(gl);
        gl.disable(GlEnums.DITHER);
        gl.enable(GlEnums.SCISSOR_TEST);
    }

    private static Set<Ability> abilities(Gl gl) {
        Set<Ability> abilities = EnumSet.of(Ability.LAST_CORNER_PROVOKES);
        for (Gl.Extension extension : Gl.Extension.values()) {
            if (gl.enableExtension(extension)) {
                abilities.add(
                        switch (extension) {
                            case S3TC -> Ability.DXT;
                            case FLOAT_FILTERING -> Ability.FLOAT_FILTERING;
                            case ANISOTROPY -> Ability.ANISOTROPY;
                            case FLOAT_TARGETS -> Ability.FLOAT_TARGETS;
                            case FLOAT_BLENDING -> Ability.FLOAT_BLENDING;
                            case INDEXED_DRAW_BUFFERS -> Ability.SEPARATE_MASKS;
                        });
            }
        }
        if (abilities.contains(Ability.FLOAT_TARGETS)
                && gl.maxSamples(GlEnums.of(TextureImage.Storage.RGBA16F)) >= SAMPLES) {
            abilities.add(Ability.MULTISAMPLED_HALVES);
        }
        if (gl.hasInstancing()) {
            abilities.add(Ability.INSTANCING);
        }
        if (gl.queries() != null) {
            abilities.add(Ability.QUERIES);
        }
        return abilities;
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public void activate() {
        gl.makeCurrent();
    }

    @Override
    public void createSurface(Surface surface) {
        surfaces.create(surface);
    }

    @Override
    public void deleteSurface(Surface surface) {
        surfaces.delete(surface);
    }

    @Override
    public int textureOf(Surface surface, boolean srgb) {
        return surfaces.get(surface).texture(srgb);
    }

    @Override
    public int createQuery() {
        return queries().create();
    }

    @Override
    public boolean anyPassed(int query) {
        return queries().result(query) != 0;
    }

    @Override
    public void deleteQuery(int query) {
        queries().delete(query);
    }

    @Override
    public GlPipeline compile(GpuPipeline pipeline) {
        int[] units = pipeline.samplers().stream().mapToInt(textures::sampler).toArray();
        return new GlPipeline(pipeline, programs.get(pipeline.program()), units);
    }

    @Override
    public int createTexture(TextureImage image) {
        return textures.create(image);
    }

    @Override
    public void deleteTexture(int texture) {
        gl.deleteTexture(texture);
    }

    @Override
    public void allocate(Buffer buffer, int size) {
        gl.bufferData(GlEnums.of(buffer), size, GlEnums.DYNAMIC_DRAW);
    }

    @Override
    public void write(Buffer buffer, int offset, byte[] bytes, int length) {
        if (length > 0) {
            gl.bufferSubData(GlEnums.of(buffer), offset, bytes, length);
        }
    }

    @Override
    public void beginPass(Setup setup, int query) {
        state.forget();
        surfaces.begin(setup);
        counting = query != 0;
        if (counting) {
            queries().begin(GlEnums.ANY_SAMPLES_PASSED, query);
        }
    }

    @Override
    public void clear(int flags, int argb, float depth, int stencil) {
        Color fill = Color.ofArgb(argb);
        state.forget();
        surfaces.uncover();
        gl.colorMask(true, true, true, true);
        gl.depthMask(true);
        gl.stencilMask(0xFF);
        gl.clearColor(fill.red(), fill.green(), fill.blue(), fill.alpha());
        endsInClear |= (flags & Clear.TARGET) != 0;
        gl.clearDepth(depth);
        gl.clearStencil(stencil);
        gl.clear(((flags & Clear.TARGET) == 0 ? 0 : GlEnums.COLOR_BUFFER_BIT)
                | ((flags & Clear.ZBUFFER) == 0 ? 0 : GlEnums.DEPTH_BUFFER_BIT)
                | ((flags & Clear.STENCIL) == 0 ? 0 : GlEnums.STENCIL_BUFFER_BIT));
    }

    @Override
    public void draw(GlPipeline pipeline, DrawCall call) {
        endsInClear = false;

        state.apply(pipeline, call);
        int uniformBytes = pipeline.state.program().uniformBytes();
        gl.bindBufferRange(GlEnums.UNIFORM_BUFFER, 0, uniforms, call.uniformOffset(), uniformBytes);
        if (call.instances() == 1) {
            gl.drawElements(GlEnums.TRIANGLES, call.indexCount(), GlEnums.UNSIGNED_INT, call.indexOffset());
        } else {
            gl.drawElementsInstanced(
                    GlEnums.TRIANGLES, call.indexCount(), GlEnums.UNSIGNED_INT, call.indexOffset(), call.instances());
        }
    }

    @Override
    public void endPass() {
        if (counting) {
            queries().end(GlEnums.ANY_SAMPLES_PASSED);
        }
        surfaces.end();
    }

    @Override
    public void transfer(SurfaceImage source, SurfaceImage target) {
        surfaces.transfer(source, target);
    }

    @Override
    public void submit() {
        gl.flush();
        programs.endFrame();
    }

    @Override
    public void finish() {
        gl.finish();
        check();
    }

    @Override
    public void read(Surface surface, int[] words) {
        surfaces.read(surface, words);
        check();
    }

    @Override
    public void present(Surface surface) {
        gl.colorMask(true, true, true, true);
        if (endsInClear) {
            surfaces.settle(surface);
        }
        surfaces.present(surface);
    }

    @Override
    public void close() {
        programs.clear();
        textures.close();
        List.of(vertices, indices, uniforms).forEach(gl::deleteBuffer);
        surfaces.close();
        gl.close();
    }

    private Gl.Queries queries() {
        return Objects.requireNonNull(queries);
    }

    private int createBuffer(Buffer kind) {
        int buffer = gl.createBuffer();
        gl.bindBuffer(GlEnums.of(kind), buffer);
        return buffer;
    }

    private ResourceCache.Resource link(GpuProgram source) {
        var glsl = new Glsl(source);
        int program = gl.createProgram();
        int vertex = attachShader(program, GlEnums.VERTEX_SHADER, glsl.vertex());
        int pixel = attachShader(program, GlEnums.FRAGMENT_SHADER, glsl.pixel());
        gl.linkProgram(program);
        String failure = gl.isLinked(program)
                ? null
                : gl.getShaderInfoLog(vertex) + gl.getShaderInfoLog(pixel) + gl.getProgramInfoLog(program);
        gl.deleteShader(vertex);
        gl.deleteShader(pixel);
        if (failure != null) {
            gl.deleteProgram(program);
            check();
            throw new RenderException(Reason.UNSUPPORTED, "GL cannot compile a draw's shaders: " + failure.strip());
        }
        state.forget();
        gl.useProgram(program);
        source.units().keySet().forEach(unit -> gl.setSamplerUnit(program, Glsl.samplerName(unit), unit));
        return new ResourceCache.Resource(program, 1);
    }

    private int attachShader(int program, int type, String source) {
        int shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        return shader;
    }

    /** Asking for errors waits for a browser's GPU process, so only calls that wait anyway do it. */
    private void check() {
        int error = gl.getError();
        if (error != GlEnums.NO_ERROR) {
            String cause = error == GlEnums.OUT_OF_MEMORY
                    ? "is out of memory"
                    : "reports error 0x" + Integer.toHexString(error);
            throw new RenderException(Reason.DEVICE_LOST, "the GL context " + cause);
        }
    }
}
