package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.ALL;
import static io.github.w3cs.devicetests.Screen.BLACK;
import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static io.github.w3cs.devicetests.Shapes.OPAQUE;
import static io.github.w3cs.devicetests.Shapes.pack;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.Decoder;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.Encoder;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.Event;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.StencilOp;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.SwapEffect;
import io.github.w3cs.device.legacy.OldVertex;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.render.Picture;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.wire.Message;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Content that outlives its frame. Every frame is shown alone, so each has to bring what it needs. */
class CarriedContentTest {
    private static final Rect LEFT = new Rect(0, 0, 16, 32);

    private static long loads(Frame frame) {
        return frame.commands().stream().filter(Load.class::isInstance).count();
    }

    /** Each frame adds to what the last one left, which it finds by sampling or by blending onto it. */
    private static void feedBack(Game game, int frames, boolean bySampling) {
        MipTexture[] targets = {game.target(8), game.target(8)};
        for (int frame = 0; frame < frames; frame++) {
            MipTexture now = targets[bySampling ? frame % 2 : 0];
            game.into(now);
            if (bySampling) {
                game.show(targets[1 - frame % 2], new Rect(0, 0, 8, 8));
            }
            game.add(new Rect(0, 0, 4, 8), 0x030001)
                    .into(game.back)
                    .show(now, ALL)
                    .present();
        }
    }

    @OnBothExecutors
    void aTargetDrawnOnceIsReadBackOnceAndIsThenAnOrdinaryTexture(Screen screen) {
        try (var game = new Game(screen)) {
            MipTexture target = game.target(8);
            game.into(target).flag().into(game.back);
            for (int frame = 0; frame < 10; frame++) {
                game.show(target, ALL).present();
                screen.showsQuarters(SIZE, RED, GREEN, BLUE, YELLOW);
            }
            List<Frame> later = screen.frames().subList(1, 10);
            assertThat(later).allMatch(frame -> frame.surfaces().isEmpty());
            assertThat(later.getLast().draws().getFirst().state().texture(0))
                    .isSameAs(later.getFirst().draws().getFirst().state().texture(0));
            assertThat(game.readbacks).isOne();
        }
    }

    @OnBothExecutors
    void feedbackSurvivesTheLossOfAnyFrames(Screen screen) throws IOException {
        for (boolean bySampling : new boolean[] {true, false}) {
            List<Frame> frames = new ArrayList<>();
            try (var game = new Game(frames::add)) {
                feedBack(game, 24, bySampling);
            }
            for (int protocol = 1; protocol <= 2; protocol++) {
                List<Frame> received = throughLossyLink(frames, protocol);
                assertThat(received).hasSizeBetween(4, 20);
                for (Frame frame : received) {
                    Picture picture = screen.renderer().render(frame);
                    assertThat(List.of(picture.argb(4, 4) & WHITE, picture.argb(20, 4) & WHITE))
                            .containsExactly(frame.number() * 0x030001, BLACK);
                }
            }
        }
    }

    @Test
    void feedbackRendersOnlyItsOwnPassesInMostFrames() {
        try (var game = new Game(_ -> {})) {
            MipTexture ripples = game.target(8);
            for (int frame = 0; frame < 100; frame++) {
                game.into(ripples).add(ALL, 1).into(game.back).clear(BLACK);
                for (int draw = 0; draw < 50; draw++) {
                    game.show(ripples, LEFT);
                }
                game.present();
            }
            assertThat(game.renderedCommands).as("of 5,200").isLessThan(1200);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void feedbackSendsNewTexelsInFewFramesAndIsExactInAll(boolean bySampling) {
        var screen = new Screen("software");
        try (var game = new Game(frame -> {
            screen.accept(frame);
            screen.shows(4, 4, Math.min(3 * frame.number(), 0xFF) << 16 | frame.number());
        })) {
            feedBack(game, 200, bySampling);
        }
        assertThat(screen.frames().stream()
                        .flatMap(frame -> frame.commands().stream())
                        .flatMap(command -> Stream.ofNullable(command.state().texture(0)))
                        .distinct())
                .hasSizeLessThan(20);
    }

    private static List<Frame> throughLossyLink(List<Frame> frames, int protocol) throws IOException {
        var random = new Random(protocol);
        List<Frame> received = new ArrayList<>();
        Codec codec = Codec.preferred();
        try (Encoder encoder = codec.newEncoder(
                        EncoderOptions.defaults().withProtocol(protocol).withExact(true));
                Decoder decoder = codec.newDecoder(DecoderOptions.defaults())) {
            for (Frame frame : frames) {
                boolean lost = random.nextBoolean();
                for (Message message : encoder.encode(frame)) {
                    for (byte[] envelope : lost && message.isDisposable() ? List.<byte[]>of() : message.envelopes()) {
                        for (Event event : decoder.accept(envelope)) {
                            assertThat(event).isNotInstanceOf(Event.Refused.class);
                            if (event instanceof Event.Decoded decoded) {
                                received.add(decoded.frame());
                                encoder.acknowledge(decoded.frame().number());
                            } else if (event instanceof Event.Dropped) {
                                encoder.requestRecovery();
                            }
                        }
                    }
                }
            }
        }
        return received;
    }

    @OnBothExecutors
    void depthAndStencilAreCarriedApart(Screen screen) {
        try (var game = new Game(screen).set(RenderState.ZENABLE, true).set(RenderState.STENCILENABLE, true)) {
            game.device.setRenderState(RenderState.STENCILPASS, StencilOp.INCR);
            game.clearDepth().paint(LEFT, 0.2f, RED).present();
            game.set(RenderState.STENCILENABLE, false).paint(ALL, 0.5f, GREEN).present();
            screen.showsQuarters(SIZE, RED, GREEN, RED, GREEN);

            game.device.setRenderState(RenderState.STENCILFUNC, CompareFunc.LESS);
            game.clearDepth()
                    .set(RenderState.STENCILENABLE, true)
                    .paint(ALL, 0.9f, BLUE)
                    .present();
            screen.showsQuarters(SIZE, BLUE, GREEN, BLUE, GREEN);
        }
    }

    @OnBothExecutors
    void theSwapEffectSaysWhatTheBackBufferKeeps(Screen screen) {
        for (SwapEffect effect : SwapEffect.values()) {
            try (var game = new Game(Game.PARAMETERS.withSwapEffect(effect), screen)) {
                game.paint(ALL, RED)
                        .present()
                        .paint(ALL, GREEN)
                        .present()
                        .add(LEFT, BLUE)
                        .present();
                int kept = effect == SwapEffect.FLIP ? RED : GREEN;
                screen.shows(4, 4, kept | BLUE).shows(20, 4, kept);
            }
        }
    }

    @Test
    void whatIsReplacedBeforeItIsReadCostsNothing() {
        var game = new Game(frame -> assertThat(loads(frame)).isZero());
        MipTexture scene = game.target(SIZE);
        MipTexture blurred = game.target(8);
        MipTexture unused = game.target(8);
        Blob passOn = Assembler.assemble("vs_1_1\ndcl_position v0\nmov oPos, v0\nmov oT0, v0");
        for (int frame = 0; frame < 100; frame++) {
            game.device.setTexture(1, blurred); // still bound, but no stage reads it
            game.into(scene).clearDepth().set(RenderState.ZENABLE, true);
            for (Rect half : List.of(LEFT, new Rect(16, 0, 32, 32))) {
                game.device.setViewport(new Viewport(half.left(), 0, 16, 32, 0, 1));
                game.clear(BLUE).paint(ALL, 0.5f, RED);
            }
            game.set(RenderState.ZENABLE, false);
            game.into(unused)
                    .clearDepth()
                    .flag()
                    .download(unused.level(0))
                    .container()
                    .release();

            game.into(blurred).device.setTexture(0, scene);
            game.device.setVertexShader(game.device.createVertexShader(passOn));
            game.device.setFvf(Fvf.XYZ);
            game.device.drawPrimitiveUp(PrimitiveType.TRIANGLELIST, 1, pack(-1f, 1f, 0f, 3f, 1f, 0f, -1f, -3f, 0f), 12);
            game.device.setVertexShader(null);
            game.device.setFvf(OldVertex.TLVERTEX);
            game.into(game.back).show(blurred, ALL).present();
        }
        assertThat(game.renderedCommands + game.readbacks).isZero();
    }

    @OnBothExecutors
    void oldPixelsThatDoNotShowStayOutOfTheFrame(Screen screen) {
        try (var game = new Game(Game.PARAMETERS.withSwapEffect(SwapEffect.COPY), screen)) {
            game.set(RenderState.ZENABLE, true);
            for (int frame = 1; frame <= 4; frame++) {
                game.clearDepth()
                        .paint(LEFT, 0.2f, frame)
                        .paint(ALL, 0.9f, GREEN)
                        .present();
                screen.showsQuarters(SIZE, frame, GREEN, frame, GREEN);
            }
            assertThat(screen.frames()).allMatch(frame -> frame.surfaces().isEmpty());
        }
    }

    @Test
    void aLongChainThatIsNeverShownIsKeptWithinBounds() {
        List<WeakReference<Blob>> geometry = new ArrayList<>();
        try (var game = new Game(frame -> frame.draws().reversed().stream()
                .limit(2)
                .forEach(draw -> geometry.add(new WeakReference<>(draw.vertices()))))) {
            MipTexture hidden = game.target(4);
            MipTexture shown = game.target(4);
            for (int frame = 0; frame < 250; frame++) {
                game.into(hidden).add(ALL, 1).into(shown).add(ALL, 1);
                game.into(game.back).show(shown, ALL).present();
            }
            System.gc();
            assertThat(geometry).hasSize(500);
            assertThat(geometry.stream().filter(reference -> reference.get() != null))
                    .as("two of each frame since the shown target was read back, which is at most 64")
                    .hasSizeLessThan(2 * 64 + 10);
            int rendered = game.renderedCommands;
            assertThat(game.download(hidden.level(0)).read(new Rect(0, 0, 1, 1)))
                    .containsExactly(OPAQUE | 250);
            assertThat(game.renderedCommands - rendered).isLessThan(2 * 70);
        }
    }
}
