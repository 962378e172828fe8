package io.github.w3cs.devicetests;

import static io.github.w3cs.devicetests.Screen.BLUE;
import static io.github.w3cs.devicetests.Screen.GREEN;
import static io.github.w3cs.devicetests.Screen.RED;
import static io.github.w3cs.devicetests.Screen.SIZE;
import static io.github.w3cs.devicetests.Screen.WHITE;
import static io.github.w3cs.devicetests.Screen.YELLOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.core.DeviceQuery;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.device.trace.TraceException;
import io.github.w3cs.device.trace.TraceReader;
import io.github.w3cs.fixtures.trace.SampleTrace;
import io.github.w3cs.fixtures.trace.TraceWriter;
import io.github.w3cs.fixtures.trace.TraceWriter.Address;
import io.github.w3cs.fixtures.trace.TraceWriter.Out;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.render.bytecode.Assembler;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    private static final Address MADE = new Address(0x9000);
    private static final Address OTHER = new Address(0xA000);
    private static final Address MEMORY = new Address(0xB0000);

    static List<Frame> read(TraceReader reader) throws IOException {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
            frames.add(frame);
        }
        return frames;
    }

    static TraceReader open(byte[] file, boolean keepGoing) {
        return new TraceReader(new ByteArrayInputStream(file), keepGoing);
    }

    static List<Frame> read(SampleTrace sample) throws IOException {
        return read(open(sample.trace().file(), false));
    }

    @OnBothExecutors
    void bothVersionsDrawWhatWasWrittenToMappedMemory(Screen screen) throws IOException {
        for (int version = 8; version <= 9; version++) {
            read(open(SampleTrace.of(version, 2).file(), false)).forEach(screen::accept);
            screen.showsQuarters(16, RED, GREEN, YELLOW, WHITE).shows(24, 24, BLUE);
        }
        assertThat(screen.frames()).extracting(Frame::number).containsExactly(1, 2, 1, 2);
    }

    @OnBothExecutors
    void surfacesBlocksAndMatricesAreReplayed(Screen screen) throws IOException {
        var game = new SampleTrace(9);
        game.method("Texture", "GetSurfaceLevel", SampleTrace.TEXTURE, 0, new Out(MADE));
        game.method(
                "Surface",
                "LockRect",
                MADE,
                new Out(TraceWriter.struct("D3DLOCKED_RECT", 64, MEMORY)),
                TraceWriter.pointerTo("RECT", 1, 0, 2, 2),
                0);
        game.trace().call("memcpy", new Address(MEMORY.value() + 64), SampleTrace.words(0xFF808080), 4);
        game.method("Surface", "UnlockRect", MADE).trace().returning(1, "IDirect3DSurface9::Release", MADE);
        List<List<Float>> right = List.of(
                List.of(1f, 0f, 0f, 0f), List.of(0f, 1f, 0f, 0f), List.of(0f, 0f, 1f, 0f), List.of(1f, 0f, 0f, 1f));
        game.device("BeginStateBlock")
                .device("SetTransform", 256, TraceWriter.pointerTo("D3DMATRIX", right))
                .device("EndStateBlock", new Out(OTHER));
        game.trace()
                .returning(
                        new TraceWriter.Named("D3DERR_INVALIDCALL", 0x8876086CL),
                        "IDirect3DDevice9::SetTexture",
                        SampleTrace.DEVICE,
                        0,
                        null);
        game.clear().draw().method("StateBlock", "Apply", OTHER).draw();
        game.device("Clear", 1, List.of(TraceWriter.struct("D3DRECT", 0, 30, 2, 32)), Clear.TARGET, RED, 1f, 0)
                .present();
        read(game).forEach(screen::accept);
        screen.showsQuarters(16, RED, GREEN, YELLOW, 0x808080)
                .shows(20, 4, RED)
                .shows(1, 31, RED)
                .shows(2, 31, BLUE);
    }

    @OnBothExecutors
    void declarationsAndShadersAreReplayedInBothVersions(Screen screen) throws IOException {
        byte[] tint = Assembler.assemble("ps_1_1\ntex t0\nmul r0, t0, c1").toByteArray();
        for (int version = 8; version <= 9; version++) {
            var game = new SampleTrace(version)
                    .declareTwoStreams(MADE)
                    .device("CreatePixelShader", tint, new Out(OTHER))
                    .device("SetPixelShader", OTHER);
            if (version == 8) {
                game.device("SetPixelShaderConstant", 1, SampleTrace.floats(0, 1, 1, 1), 1);
            } else {
                game.device("SetPixelShaderConstantF", 1, List.of(0f, 1f, 1f, 1f), 1);
            }
            read(game.clear().draw().present()).forEach(screen::accept);
            screen.showsQuarters(16, 0, GREEN, GREEN, 0x00FFFF);
        }
    }

    @OnBothExecutors
    void aTargetOutlivesItsFrameInBothVersions(Screen screen) throws IOException {
        for (int version = 8; version <= 9; version++) {
            List<Frame> frames = read(
                    new SampleTrace(version).drawThroughTarget().clear().draw().present());
            assertThat(frames).extracting(frame -> frame.surfaces().isEmpty()).containsExactly(false, true);
            for (Frame frame : frames) {
                screen.accept(frame);
                screen.showsQuarters(8, RED, GREEN, YELLOW, WHITE).shows(12, 12, BLUE);
            }
        }
    }

    @OnBothExecutors
    void readbacksAndQueriesAreReplayed(Screen screen) throws IOException {
        var query = new Address(0xC000);
        var game = new SampleTrace(9)
                .create("CreateOffscreenPlainSurface", 32, 32, Format.X8R8G8B8.id(), Pool.SYSTEMMEM.id(), new Out(MADE))
                .device("GetBackBuffer", 0, 0, 0, new Out(OTHER))
                .device("CreateQuery", DeviceQuery.Type.OCCLUSION.id(), new Out(query))
                .clear()
                .method("Query", "Issue", query, DeviceQuery.BEGIN)
                .draw()
                .method("Query", "Issue", query, DeviceQuery.END)
                .device("GetRenderTargetData", OTHER, MADE)
                .present();
        game.device(
                "UpdateSurface",
                MADE,
                TraceWriter.pointerTo("RECT", 0, 0, 16, 16),
                OTHER,
                TraceWriter.pointerTo("POINT", 16, 16));
        read(game.present()).forEach(screen::accept);
        screen.shows(4, 4, RED).shows(20, 20, RED).shows(28, 28, WHITE);
        assertThat(screen.frames().getFirst().commands())
                .filteredOn(Query.class::isInstance)
                .containsExactly(new Query(Query.Kind.BEGIN, 0), new Query(Query.Kind.END, 0));
    }

    @Test
    void boxesAndFacesLandInTheirLayers() throws IOException {
        var game = new SampleTrace(9)
                .create("CreateVolumeTexture", 1, 1, 3, 1, 0, 21, 1, new Out(MADE))
                .create("CreateCubeTexture", 1, 1, 0, 21, 1, new Out(OTHER));
        game.method(
                        "VolumeTexture",
                        "LockBox",
                        MADE,
                        0,
                        new Out(TraceWriter.struct("D3DLOCKED_BOX", 4, 8, SampleTrace.MAPPED)),
                        TraceWriter.pointerTo("D3DBOX", 0, 0, 1, 1, 1, 3),
                        0)
                .write(SampleTrace.words(1, 9, 2));
        game.method(
                        "CubeTexture",
                        "LockRect",
                        OTHER,
                        4,
                        0,
                        new Out(TraceWriter.struct("D3DLOCKED_RECT", 4, SampleTrace.MAPPED)),
                        null,
                        0)
                .write(SampleTrace.words(7));
        State state = read(game.device("SetTexture", 12, MADE)
                        .device("SetTexture", 258, OTHER)
                        .draw()
                        .present())
                .getFirst()
                .draws()
                .getFirst()
                .state();
        assertThat(state.texture(12).levels().getFirst().toByteArray()).isEqualTo(SampleTrace.words(0, 1, 2));
        assertThat(state.texture(17).levels().getFirst().toByteArray()).isEqualTo(SampleTrace.words(0, 0, 0, 0, 7, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void aResetChangesTheSizeAndKeepsManagedResources(int version) throws IOException {
        var game = new SampleTrace(version).present().device("CreateStateBlock", 1, new Out(MADE));
        game.device("Reset", new Out(game.presentParameters(64))).bind().draw().present();
        assertThat(read(game))
                .extracting(frame -> frame.width() + "/" + frame.draws().size())
                .containsExactly("32/0", "64/1");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void aBackBufferOfNoSizeTakesItFromTheCallsThatFollow(int version) throws IOException {
        var game = new SampleTrace(version);
        game.device("Reset", new Out(game.presentParameters(0))).present();
        game.device("Reset", new Out(game.presentParameters(0)))
                .device("SetViewport", TraceWriter.pointerTo("D3DVIEWPORT", 8, 0, 40, 20, 0f, 1f))
                .present();
        game.device("Reset", new Out(game.presentParameters(0)))
                .device("GetViewport", TraceWriter.pointerTo("D3DVIEWPORT", 0, 0, 70, 50, 0f, 1f))
                .device("SetViewport", TraceWriter.pointerTo("D3DVIEWPORT", 0, 0, 10, 10, 0f, 1f))
                .present();
        assertThat(read(game))
                .extracting(frame -> frame.width() + "x" + frame.height())
                .containsExactly(version == 8 ? "32x32" : "1x1", "48x20", "70x50");
    }

    @Test
    void aTraceInZstandardIsReadFrameByFrameAndMayBeCut() throws IOException {
        byte[] calls = SampleTrace.of(9, 3).events();
        var file = new ByteArrayOutputStream();
        file.writeBytes(Zstd.compress(Arrays.copyOf(calls, calls.length - 10)));
        file.writeBytes(Zstd.compress(Arrays.copyOfRange(calls, calls.length - 10, calls.length)));
        byte[] cut = Arrays.copyOf(file.toByteArray(), file.size() - 4);
        file.writeBytes(HexFormat.of().parseHex("5e2a4d18020000000000")); // a skippable frame, as the seek table is

        assertThat(read(open(file.toByteArray(), false)))
                .isEqualTo(read(open(SampleTrace.of(9, 3).file(), false)));
        TraceReader reader = open(cut, false);
        assertThat(read(reader)).hasSize(2);
        assertThat(reader.isTruncated()).isTrue();
    }

    @Test
    void callsThatDirect3dIgnoresChangeNothing() throws IOException {
        var game = new SampleTrace(9)
                .device("SetFVF", 0)
                .device("SetTexture", 256, null)
                .device("SetRenderState", 47, 1);
        game.device("SetTextureStageState", 0, 13, 3)
                .device("SetTextureStageState", 15, 1, 1)
                .clear()
                .draw()
                .present();
        assertThat(read(game)).isEqualTo(read(new SampleTrace(9).clear().draw().present()));
    }

    @Test
    void aCutAtAnyByteGivesEveryWholeFrame() throws IOException {
        byte[] file = SampleTrace.of(9, 3).file();
        List<Frame> all = read(open(file, false));
        int container = file.length - SampleTrace.of(9, 3).events().length;
        int[] ends = IntStream.rangeClosed(1, 3)
                .map(count -> container + SampleTrace.of(9, count).events().length)
                .toArray();
        for (int length = container + 1; length < file.length; length++) {
            int cut = length;
            TraceReader reader = open(Arrays.copyOf(file, cut), false);
            assertThat(read(reader)).isEqualTo(all.subList(0, (int)
                    Arrays.stream(ends).filter(end -> end <= cut).count()));
            assertThat(reader.isTruncated()).isTrue();
        }
    }

    @Test
    void anUnsupportedCallStopsTheImportOrIsCounted() throws IOException {
        var game = new SampleTrace(9).clear().present();
        int number = game.trace().calls();
        game.device("DrawRectPatch", 1, null, null)
                .device("DrawRectPatch", 1, null, null)
                .present();
        TraceReader strict = open(game.trace().file(), false);
        assertThat(strict.next()).isNotNull();
        assertThatThrownBy(strict::next)
                .hasMessage("call " + number + ", IDirect3DDevice9::DrawRectPatch: this call is not supported");
        TraceReader lenient = open(game.trace().file(), true);
        assertThat(read(lenient)).hasSize(2);
        assertThat(lenient.skipped())
                .containsExactly(new TraceReader.Skipped(
                        "IDirect3DDevice9::DrawRectPatch", number, "this call is not supported", 2));
    }

    @Test
    void drawsIntoAMissingTargetStayOffTheScreen() throws IOException {
        var game = new SampleTrace(9)
                .create("CreateRenderTarget", 8, 8, Format.A8L8.id(), 0, 0, 0, new Out(MADE))
                .present();
        assertThat(read(game)).as("making it is harmless").hasSize(1);
        game.device("GetRenderTarget", 0, new Out(OTHER))
                .device("SetRenderTarget", 0, MADE)
                .clear()
                .draw();
        game.device("SetRenderTarget", 0, OTHER).draw().present();
        assertThatThrownBy(() -> read(game))
                .hasMessageContaining("SetRenderTarget: drawing into 8x8 pixels of A8L8 is not supported");
        assertThat(read(open(game.trace().file(), true)).getLast().draws()).hasSize(1);
    }

    @OnBothExecutors
    void whatChangesNoPictureDoesNotStopAnImport(Screen screen) throws IOException {
        var game = new SampleTrace(9);
        for (int i = 0; i < 4000; i++) {
            game.device("CreateStateBlock", 1, new Out(new Address(0x10_0000 + i)));
        }
        game.device("GetStreamSource", 99, new Out(OTHER), null, null)
                .device("SetSamplerState", 0, 77, 1)
                .create("CreateTexture", 2, 2, 1, 0, 0x5A574152, Pool.MANAGED.id(), new Out(MADE))
                .device("SetTexture", 1, MADE);
        read(game.clear().draw().present()).forEach(screen::accept);
        screen.showsQuarters(16, RED, GREEN, YELLOW, WHITE);
        assertThatThrownBy(() -> read(game.device("SetTexture", 0, MADE).draw()))
                .hasMessageContaining("the format RAWZ");
    }

    @OnBothExecutors
    void aBufferThatIsReleasedWhileBoundCanBeBoundAgain(Screen screen) throws IOException {
        var game = new SampleTrace(9);
        game.trace().returning(0, "IDirect3DVertexBuffer9::Release", SampleTrace.VERTICES);
        read(game.bind().clear().draw().present()).forEach(screen::accept);
        screen.showsQuarters(16, RED, GREEN, YELLOW, WHITE);
    }

    @Test
    void theResetOf9ExKeepsTheState() throws IOException {
        var game = new SampleTrace(9);
        Object parameters = game.presentParameters(SIZE);
        game.trace()
                .call(
                        "IDirect3D9Ex::CreateDeviceEx",
                        OTHER,
                        0,
                        1,
                        null,
                        0x40,
                        new Out(parameters),
                        null,
                        new Out(SampleTrace.DEVICE));
        game.device("SetRenderState", RenderState.ALPHAREF.id(), 9).device("Reset", List.of(game.presentParameters(0)));
        Frame frame = read(game.device("SetFVF", Fvf.XYZ)
                        .device("DrawPrimitiveUP", 1, 1, new byte[12], 12)
                        .present())
                .getLast();
        assertThat(frame.draws().getFirst().state().get(RenderState.ALPHAREF)).isEqualTo(9);
        assertThat(frame.width()).as("a window without a client area").isOne();
    }

    @Test
    void memoryIsBoundedAndFreedByRelease() throws IOException {
        var game = new SampleTrace(9);
        for (int i = 0; i < 50; i++) {
            game.create("CreateVertexBuffer", 1 << 20, 0, 0, 1, new Out(MADE)).device("SetStreamSource", 1, MADE, 0, 4);
            game.trace().returning(0, "IDirect3DVertexBuffer9::Release", MADE);
        }
        game.present()
                .create("CreateTexture", 8192, 8192, 0, 0, 21, 1, new Out(MADE))
                .device("SetTexture", 0, MADE)
                .draw();
        var reader = new TraceReader(new ByteArrayInputStream(game.trace().file()), false, 4 << 20);
        assertThat(reader.next()).isNotNull();
        assertThatThrownBy(reader::next).hasMessageContaining("past the memory limit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "hello, world", "at\377\377\377\177", "\037\213 not gzip", "W3CS"})
    void otherFilesAreNamedAsSuch(String content) {
        assertThatThrownBy(() -> read(open(content.getBytes(StandardCharsets.ISO_8859_1), true)))
                .isInstanceOf(TraceException.class)
                .hasMessageContaining("not an apitrace trace");
    }
}
