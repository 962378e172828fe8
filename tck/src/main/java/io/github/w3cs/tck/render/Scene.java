package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.TextureArg;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.d3d.TextureOp;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.pipeline.Texels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A frame under construction, and assertions on its picture. Clip (0, 0) is the centre of pixel (32, 32). */
final class Scene {
    static final int SIZE = 64;
    static final int CENTRE = SIZE / 2;

    private static final int RGB = 0xFFFFFF;

    final StateBuilder state = State.builder().set(RenderState.LIGHTING, false).set(RenderState.CULLMODE, Cull.NONE);

    private final Renderer renderer;
    private final List<Command> commands = new ArrayList<>();
    private @Nullable Picture picture;
    private int tolerance = 2;

    Scene(Renderer renderer) {
        this.renderer = renderer;
    }

    Scene set(RenderState name, int value) {
        return with(s -> s.set(name, value));
    }

    Scene set(RenderState name, D3dValue value) {
        return set(name, value.id());
    }

    Scene setFloat(RenderState name, double value) {
        return with(s -> s.setFloat(name, (float) value));
    }

    Scene on(RenderState name) {
        return set(name, 1);
    }

    Scene off(RenderState name) {
        return set(name, 0);
    }

    Scene stage(int stage, StageState name, int value) {
        return with(s -> s.set(stage, name, value));
    }

    Scene color(int stage, TextureOp op, TextureArg first, TextureArg second) {
        return with(s -> s.set(stage, StageState.COLOROP, op)
                .set(stage, StageState.COLORARG1, first)
                .set(stage, StageState.COLORARG2, second));
    }

    Scene alpha(int stage, TextureOp op, TextureArg first, TextureArg second) {
        return with(s -> s.set(stage, StageState.ALPHAOP, op)
                .set(stage, StageState.ALPHAARG1, first)
                .set(stage, StageState.ALPHAARG2, second));
    }

    Scene sampler(SamplerState name, int value) {
        return with(s -> s.set(0, name, value));
    }

    Scene sampler(SamplerState name, D3dValue value) {
        return sampler(name, value.id());
    }

    Scene filter(TextureFilter filter) {
        return sampler(SamplerState.MINFILTER, filter).sampler(SamplerState.MAGFILTER, filter);
    }

    Scene texture(int stage, Texture texture) {
        return with(s -> s.texture(stage, texture));
    }

    /** Draws to some targets from here on, or for null to the back buffer. */
    Scene to(@Nullable Targets targets) {
        return with(s -> s.targets(targets));
    }

    Scene to(Surface color, @Nullable Surface depth) {
        return to(Targets.of(color, depth));
    }

    Scene to(SurfaceImage color) {
        return to(new Targets(List.of(color), null));
    }

    /** Goes back to the back buffer, with a surface on stage 0. */
    Scene sampling(Surface surface) {
        return with(s -> s.targets(null).surface(0, surface));
    }

    /** Takes a pixel shader whose statements bars part. */
    Scene shader(String statements) {
        return with(s -> s.pixelShader(Assembler.assemble(statements.replace('|', '\n'))));
    }

    /** Sets a constant of the pixel shader. */
    Scene constant(int register, float... values) {
        return with(s -> s.setVectors(StateKind.PIXEL_FLOAT, register, values));
    }

    /** Copies all of an image to all of the back buffer. */
    Scene show(SurfaceImage image) {
        return add(Copy.whole(image, Surface.backBuffer(SIZE, SIZE).image(), TextureFilter.POINT));
    }

    /** {@return a surface's content after the frame} */
    Texture read(Surface surface) {
        picture();
        return renderer.read(surface);
    }

    /** {@return the channels of a pixel of a wide surface after the frame} */
    float[] floats(Surface surface, int x, int y) {
        float[] rgba = new float[4 * surface.width() * surface.height()];
        Texels.decodeWide(read(surface), 0, 0, rgba);
        int at = 4 * (y * surface.width() + x);
        return Arrays.copyOfRange(rgba, at, at + 4);
    }

    Scene transform(int id, float[] matrix) {
        return with(s -> s.transform(id, matrix));
    }

    Scene with(Consumer<StateBuilder> change) {
        change.accept(state);
        return this;
    }

    Scene add(Command command) {
        commands.add(command);
        picture = null;
        return this;
    }

    Scene clear(int flags, int color, double depth, int stencil) {
        return add(new Clear(state.build(), flags, color, (float) depth, stencil));
    }

    Scene clear(int color) {
        return clear(Clear.TARGET | Clear.ZBUFFER | Clear.STENCIL, color, 1, 0);
    }

    Scene draw(PrimitiveType primitive, Vertex... vertices) {
        return add(new Draw(state.build(), primitive, VertexLayout.of(vertices[0].fvf), blob(vertices)));
    }

    static Blob blob(Vertex... vertices) {
        return Cases.words(Arrays.stream(vertices)
                .flatMapToInt(vertex -> Arrays.stream(vertex.words))
                .toArray());
    }

    /** Draws a clockwise strip over the corners that {@code corner} makes of 0 and 1 across and down. */
    Scene quad(BiFunction<Integer, Integer, Vertex> corner) {
        return draw(
                PrimitiveType.TRIANGLESTRIP,
                corner.apply(0, 0),
                corner.apply(1, 0),
                corner.apply(0, 1),
                corner.apply(1, 1));
    }

    /** Draws the square from (-1, 1) to (1, -1) at a depth, with the same other parts at each corner. */
    Scene cover(double z, UnaryOperator<Vertex> parts) {
        return quad((x, y) -> parts.apply(Vertex.at(2 * x - 1, 1 - 2 * y, z)));
    }

    Scene cover(double z, int color) {
        return cover(z, vertex -> vertex.diffuse(color));
    }

    /** As {@link #cover}, with transformed vertices. */
    Scene coverScreen(double z, double rhw, UnaryOperator<Vertex> parts) {
        return quad((x, y) -> parts.apply(Vertex.screen(SIZE * x, SIZE * y, z, rhw)));
    }

    /** Covers the target with one texture coordinate. */
    Scene sampleAt(double... coordinates) {
        return cover(0.5, vertex -> vertex.uv(coordinates));
    }

    Scene rectangle(double left, double top, double right, double bottom, int color) {
        return quad((x, y) ->
                Vertex.screen(x == 0 ? left : right, y == 0 ? top : bottom).diffuse(color));
    }

    Frame frame() {
        return new Frame(1, SIZE, SIZE, commands);
    }

    Picture picture() {
        if (picture == null) {
            renderer.reset();
            picture = renderer.render(frame());
        }
        return picture;
    }

    Scene within(int levels) {
        tolerance = levels;
        return this;
    }

    /** Asserts red, green and blue at the centre. */
    Scene expect(int rgb) {
        return expect(CENTRE, CENTRE, rgb);
    }

    Scene expect(int x, int y, int rgb) {
        return compare(x, y, rgb & RGB, picture().argb(x, y) & RGB);
    }

    /** Asserts all four channels at the centre. */
    Scene expectArgb(int argb) {
        return compare(CENTRE, CENTRE, argb, picture().argb(CENTRE, CENTRE));
    }

    /** Asserts that the pixels which are not black are just those of some rectangles. */
    Scene expectLit(Rect... areas) {
        List<String> expected = pixels((x, y) -> Arrays.stream(areas)
                .anyMatch(area -> !area.intersect(new Rect(x, y, x + 1, y + 1)).isEmpty()));
        assertEquals(expected, lit());
        return this;
    }

    /** {@return the pixels that are not black, as "x,y" in reading order} */
    List<String> lit() {
        return pixels((x, y) -> (picture().argb(x, y) & RGB) != 0);
    }

    private List<String> pixels(BiFunction<Integer, Integer, Boolean> chosen) {
        int width = renderer.width();
        return IntStream.range(0, width * renderer.height())
                .filter(at -> chosen.apply(at % width, at / width))
                .mapToObj(at -> at % width + "," + at / width)
                .toList();
    }

    private Scene compare(int x, int y, int expected, int actual) {
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            if (Math.abs((expected >> shift & 0xFF) - (actual >> shift & 0xFF)) > tolerance) {
                fail("pixel (%d, %d) is %08x, not within %d of %08x".formatted(x, y, actual, tolerance, expected));
            }
        }
        return this;
    }
}
