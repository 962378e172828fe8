package io.github.w3cs.inspect;

import static io.github.w3cs.inspect.Quads.BLUE;
import static io.github.w3cs.inspect.Quads.GREEN;
import static io.github.w3cs.inspect.Quads.GREY;
import static io.github.w3cs.inspect.Quads.RED;
import static io.github.w3cs.inspect.Quads.SIDE;
import static io.github.w3cs.inspect.Quads.clear;
import static io.github.w3cs.inspect.Quads.frame;
import static io.github.w3cs.inspect.Quads.square;
import static io.github.w3cs.inspect.Quads.unlit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.fixtures.demo.DemoScene;
import io.github.w3cs.fixtures.shaded.DeferredScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class PixelHistoryTest {
    @AutoClose
    final Renderer renderer = Renderers.open("software", SIDE, SIDE);

    @Test
    void listsWhatCoveredThePixelWithTheColoursBeforeAndAfter() {
        StateBuilder adding = unlit().set(RenderState.ALPHABLENDENABLE, true).set(RenderState.DESTBLEND, Blend.ONE);
        Frame frame = frame(
                clear(),
                square(unlit(), 1, 0.5f, RED),
                square(unlit(), 0.1f, 0.4f, GREEN),
                square(adding, 1, 0.25f, BLUE));
        List<Touch> history = Inspection.open(frame, renderer).history(4, 20);
        assertThat(history)
                .extracting(Touch::command, Touch::before, Touch::after, Touch::rejection)
                .containsExactly(
                        tuple(1, 0xFF000000, GREY, null), tuple(2, GREY, RED, null), tuple(4, RED, 0xFFFF00FF, null));
        assertThat(history.getLast().fragments())
                .containsExactly(new Touch.Fragment(0, 0.25f, OptionalInt.of(BLUE), 0xFFFF00FF, null));
    }

    @ParameterizedTest
    @EnumSource
    void namesTheTestThatRejectedADraw(Rejection test) {
        // Every later test fails too, so the first has to be told from them.
        StateBuilder state = unlit();
        for (Rejection failing : EnumSet.range(test, Rejection.DEPTH)) {
            switch (failing) {
                case DEPTH_CLIP ->
                    state.transform(TransformState.WORLD, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1);
                case CULL -> state.set(RenderState.CULLMODE, Cull.CW);
                case CLIP_PLANE ->
                    state.set(RenderState.CLIPPLANEENABLE, 1).setVectors(StateKind.CLIP_PLANE, 0, 1, 0, 0, 0);
                case SCISSOR -> state.set(RenderState.SCISSORTESTENABLE, true).scissor(new Rect(0, 0, 2, 2));
                case DISCARD ->
                    state.pixelShader(
                            Assembler.assemble("ps_2_0\ndef c0, -1, -1, -1, 1\nmov r0, c0\ntexkill r0\nmov oC0, r0"));
                case ALPHA ->
                    state.set(RenderState.ALPHATESTENABLE, true).set(RenderState.ALPHAFUNC, CompareFunc.NEVER);
                case STENCIL ->
                    state.set(RenderState.STENCILENABLE, true).set(RenderState.STENCILFUNC, CompareFunc.NOTEQUAL);
                case DEPTH -> {}
            }
        }
        Frame frame = frame(clear(), square(unlit(), 1, 0.5f, RED), square(state, 1, 0.75f, GREEN));
        assertThat(Inspection.open(frame, renderer).history(4, 20).getLast())
                .extracting(Touch::command, Touch::before, Touch::after, Touch::rejection)
                .containsExactly(3, RED, RED, test);
    }

    @Test
    void aDrawThatLeavesTheColourAsItWasHasStillPassed() {
        Frame frame = frame(
                clear(),
                square(unlit(), 1, 0.5f, GREY),
                square(unlit().set(RenderState.COLORWRITEENABLE, 0), 1, 0.4f, RED));
        assertThat(Inspection.open(frame, renderer).history(4, 20))
                .extracting(Touch::rejection)
                .containsExactly(null, null, null);
    }

    @Test
    void startsOnWhatTheFrameBeforeLeft() {
        renderer.execute(frame(clear(), square(unlit(), 1, 0.5f, RED)));
        Inspection inspection =
                Inspection.open(frame(square(unlit(), 1, 0.75f, GREEN), square(unlit(), 0.5f, 0.25f, BLUE)), renderer);
        assertThat(inspection.history(16, 12))
                .extracting(Touch::before, Touch::after, Touch::rejection)
                .containsExactly(tuple(RED, RED, Rejection.DEPTH), tuple(RED, BLUE, null));
        assertThat(inspection.picture(2).argb(1, 1)).isEqualTo(RED);
    }

    @Test
    void anInstancedDrawIsOneTouchAndItsDataNone() {
        var colors = Blob.adopt(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(RED)
                .putInt(BLUE)
                .array());
        VertexLayout color =
                VertexLayout.declared(List.of(new VertexElement(0, DeclType.D3DCOLOR, DeclUsage.COLOR, 0)), 4);
        VertexLayout position =
                VertexLayout.declared(List.of(new VertexElement(0, DeclType.FLOAT3, DeclUsage.POSITION, 0)), 16);
        Draw data = new Draw(Instancing.DATA.set(unlit()).build(), PrimitiveType.POINTLIST, color, colors);
        Draw mesh = new Draw(
                Instancing.MESH.set(unlit()).build(),
                PrimitiveType.TRIANGLESTRIP,
                position,
                square(unlit(), 1, 0.5f, 0).vertices());
        // So many that the replay goes in parts, each of which needs the data again.
        Command[] commands = Stream.concat(
                        Stream.of(data),
                        Stream.generate(() -> List.of(clear(), mesh)).limit(400).flatMap(List::stream))
                .toArray(Command[]::new);
        List<Touch> history = Inspection.open(frame(commands), renderer).history(4, 20);
        assertThat(history)
                .hasSize(800)
                .allMatch(touch ->
                        touch.after() == (touch.command() % 2 == 0 ? GREY : BLUE) && touch.rejection() == null);
    }

    @Test
    void countsOverdrawAndShowsDepthUpToACommand() {
        Frame frame = frame(
                clear(),
                square(unlit(), 1, 0.5f, RED),
                square(unlit(), 0.5f, 0.75f, GREEN),
                square(unlit(), 1, 0.25f, BLUE));
        Inspection inspection = Inspection.open(frame, renderer);
        int[] counts = inspection.overdraw(inspection.images().getFirst(), 3);
        assertThat(List.of(counts[0], counts[16 * SIDE + 16])).containsExactly(1, 2);
        assertThat(inspection
                        .content(Surface.backDepth(SIDE, SIDE), 3)
                        .levels()
                        .getFirst()
                        .floatAt(0))
                .isCloseTo(0.5f, within(1e-6f));
        assertThatThrownBy(() -> inspection.history(SIDE, 0)).hasMessageContaining("no pixel 32,0");
        assertThatThrownBy(() -> inspection.picture(5)).hasMessageContaining("no command 5");
    }

    static Stream<Frame> scenes() {
        return Stream.of(
                new DemoScene(3, 2, 4, 160, 90).toList().getLast(),
                new ShadowScene(2, 20, 160, 90).toList().getLast(),
                DeferredScene.frame(160, 90));
    }

    /** The slow and obvious way: draw every prefix of the frame, and see where the pixel changes. */
    @ParameterizedTest(name = "scene {index}")
    @MethodSource("scenes")
    void agreesWithThePictureAfterEveryCommand(Frame frame) {
        try (Renderer software = Renderers.open("software", frame.width(), frame.height())) {
            Inspection inspection = Inspection.open(frame, software);
            List<Picture> pictures = new ArrayList<>(List.of(inspection.picture(0)));
            for (Command command : frame.commands()) {
                software.resume(new Frame(
                        1, frame.width(), frame.height(), command instanceof Query ? List.of() : List.of(command)));
                pictures.add(new Picture(frame.width(), frame.height()));
                software.read(pictures.getLast());
            }
            var random = new Random(1);
            for (int i = 0; i < 24; i++) {
                int x = random.nextInt(frame.width());
                int y = random.nextInt(frame.height());
                List<Touch> history = inspection.history(x, y);
                assertThat(history).allSatisfy(touch -> {
                    assertThat(touch.before())
                            .isEqualTo(pictures.get(touch.command() - 1).argb(x, y));
                    assertThat(touch.after())
                            .isEqualTo(pictures.get(touch.command()).argb(x, y));
                });
                assertThat(history)
                        .extracting(Touch::command)
                        .as("pixel %d,%d", x, y)
                        .containsAll(IntStream.range(1, pictures.size())
                                .filter(number -> pictures.get(number).argb(x, y)
                                        != pictures.get(number - 1).argb(x, y))
                                .boxed()
                                .toList());
            }
        }
    }
}
