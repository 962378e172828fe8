package io.github.w3cs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import io.github.w3cs.cli.inspect.InspectorSite;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectTest {
    @TempDir
    Path folder;

    Path capture;

    @BeforeEach
    void writeStream() throws IOException {
        capture = Samples.capture(folder.resolve("game.w3cs"), 4);
    }

    @Test
    void aPixelsHistoryGoesFromTheClearToWhatRenderDraws() throws Exception {
        JsonArray history = Run.w3cs("inspect", capture, "--frame", "3", "--pixel", "32,24", "--json")
                .json()
                .getArray("history");
        assertThat(history).hasSize(2);
        assertThat(history.getObject(0)).containsEntry("command", 1).containsEntry("after", "FF203040");
        assertThat(history.getObject(1)).containsEntry("command", 2).containsEntry("before", "FF203040");
        assertThat(history.getObject(1).getString("after")).hasSize(8).endsWith(rendered(3, 2));
        assertThat(rendered(3, 1)).isEqualTo("203040");
        assertThat(Run.w3cs("inspect", capture, "--pixel", "32,24").out())
                .contains("Frame 1, pixel 32,24", "rejected by depth test");
    }

    @Test
    void aFrameThatIsCutShortStillLeavesAllOfItselfToTheNext() throws IOException {
        Frame whole = Samples.frames(1).getFirst();
        Samples.write(
                capture,
                List.of(whole, new Frame(2, whole.width(), whole.height(), List.of())),
                EncoderOptions.plainCapture());
        String drawn = rendered(1, 2);
        assertThat(Run.w3cs("render", capture, "--until", "1", "-o", folder).status())
                .isZero();
        assertThat(List.of(pixelOf(1), pixelOf(2)))
                .containsExactly("203040", drawn)
                .doesNotHaveDuplicates();
    }

    @Test
    void aCommandShowsItsStateUnderDirect3dsNames() throws IOException {
        assertThat(Run.w3cs("inspect", capture).out())
                .contains(
                        "Frame 1: 64x48, 2 commands", "Pass 1", "100 triangles, texture " + Samples.textureId(capture));
        assertThat(Run.w3cs("inspect", capture, "--command", "2").out())
                .containsPattern("\\* D3DRS_CULLMODE +D3DCULL_NONE +\\(was D3DCULL_CCW\\)")
                .contains("128x128 D3DFMT_A8R8G8B8", "NORMAL0.x", "D3DTOP_MODULATE(D3DTA_TEXTURE, D3DTA_CURRENT)")
                .doesNotContain("D3DRS_ZFUNC");
    }

    @Test
    void anExportHasPicturesAMeshAndShaderText() throws Exception {
        String texture = "texture-" + Samples.textureId(capture) + ".png";
        Path out = folder.resolve("new/export");
        assertThat(Run.w3cs("inspect", capture, "--frame", "2", "--export", out).status())
                .isZero();
        assertThat(out.toFile().list())
                .contains("frame.png", "frame.depth.png", "frame.gltf", texture, "pixel-shader-2.txt");
        Draw draw = Samples.frames(2).getLast().draws().getFirst();
        assertThat(ImageIO.read(out.resolve(texture).toFile()).getRGB(1, 0))
                .isEqualTo(draw.state().texture(0).levels().getFirst().intAt(4));
        JsonObject gltf = JsonParser.object().from(Files.readString(out.resolve("frame.gltf")));
        String uri = gltf.getArray("buffers").getObject(0).getString("uri");
        Blob buffer = Blob.adopt(Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1)));
        assertThat(gltf.getArray("accessors").getObject(0))
                .containsEntry("count", 300)
                .containsEntry("type", "VEC3");
        assertThat(buffer.floatAt(12))
                .isEqualTo(draw.vertices().floatAt(draw.layout().stride()));
        assertThat(gltf.getArray("images").getObject(0)).containsEntry("uri", texture);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--frame|9|1|no frame in the range 9",
                "--command|0|2|there is no command 0: frame 1 has 2, counted from 1",
                "--pixel|64,0|2|there is no pixel 64,0: the picture is 64x48",
                "--pixel|7|2|not a pixel such as 320,240"
            })
    void whatIsNotInTheStreamIsNamed(String option, String value, int status, String message) {
        Run run = Run.w3cs("inspect", capture, option, value);
        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void diffNamesTheFirstStateThatDiffersButNotWhatTheCodecRounds() throws Exception {
        List<Frame> frames = new ArrayList<>(Samples.frames(4));
        Draw draw = frames.get(2).draws().getFirst();
        Draw culled = draw.withState(
                draw.state().toBuilder().set(RenderState.CULLMODE, Cull.CW).build());
        frames.set(2, new Frame(3, 64, 48, List.of(frames.get(2).commands().getFirst(), culled)));
        Path other = Samples.write(folder.resolve("other.wire"), frames, EncoderOptions.defaults());
        assertThat(Run.w3cs("diff", capture, other, "-o", folder.resolve("d.png"))
                        .out())
                .contains("first difference: frame 3, command 2: D3DRS_CULLMODE", "D3DCULL_CW in " + other);
        assertThat(Run.w3cs("diff", capture, other, "--frames", "1-2", "-o", folder.resolve("d.png"))
                        .out())
                .contains("no command differs");
    }

    @Test
    void aDumpOfVersion2HasItsUnitsAndTheirElementsAddUpToThem() throws Exception {
        Path wire = Samples.write(folder.resolve("game.wire"), Samples.frames(4), EncoderOptions.defaults());
        assertThat(Run.w3cs("dump", wire, "--frames", "1").out())
                .contains("FRAME_UNIT serial=", "positions as=first sight bytes=");
        double bits = 0;
        int bytes = 0;
        int units = 0;
        Run syntax = Run.w3cs("dump", wire, "--frames", "3", "--show", "syntax", "--json");
        for (String text : syntax.out().lines().toList()) {
            JsonObject line = JsonParser.object().from(text);
            bits += line.getDouble("bits");
            bytes += line.has("unit") ? line.getInt("bytes") : 0;
            units += line.has("unit") ? 1 : 0;
        }
        assertThat(syntax.out()).contains("\"element\":\"COMMAND_COUNT\"");
        // What is left of a unit is its header and the coder's first state.
        assertThat(bytes - bits / Byte.SIZE).isCloseTo(15.0 * units, within(2.0 * units));
    }

    @Test
    void aDumpOfATrimmedStreamKeepsTheResourcesOfItsFirstFrame() {
        Path trimmed = folder.resolve("part.wire");
        Run.w3cs("trim", capture, "--frames", "3-4", "-o", trimmed);
        assertThat(Run.w3cs("dump", trimmed, "--frames", "3").out())
                .contains("CREATE_TEXTURE")
                .doesNotContain("frame=4");
    }

    private String rendered(int frame, int until) throws IOException {
        assertThat(Run.w3cs("render", capture, "--frames", frame, "--until", until, "-o", folder)
                        .status())
                .isZero();
        return pixelOf(frame);
    }

    private String pixelOf(int frame) throws IOException {
        return "%06X"
                .formatted(ImageIO.read(folder.resolve("game.frame-" + frame + ".png")
                                        .toFile())
                                .getRGB(32, 24)
                        & 0xFFFFFF);
    }

    @Test
    void theSiteOfOpenServesThePageAndTheOneFileAndNothingElse() throws Exception {
        assumeTrue(
                getClass().getResource("/io/github/w3cs/viewer/web/viewer.wasm") != null, "the viewer was not built");
        Path file = Files.move(capture, folder.resolve("my game #1&100%.w3cs"));
        try (var site = new InspectorSite(file);
                HttpClient client = HttpClient.newHttpClient()) {
            URI page = URI.create(site.address());
            String stream =
                    page.getQuery().substring("file=".length(), page.getQuery().lastIndexOf("&inspect"));
            assertThat(new String(get(client, page).body(), UTF_8)).contains("<title>W3CS viewer");
            assertThat(get(client, page.resolve("inspector/inspector.js"))
                            .headers()
                            .firstValue("Content-Type"))
                    .contains("text/javascript");
            assertThat(file).hasBinaryContent(get(client, page.resolve(stream)).body());
            for (String other : List.of("/index.html", "stream/game.w3cs", "%2e%2e/Viewer.class", "inspector/")) {
                assertThat(get(client, page.resolve(other)).statusCode())
                        .as(other)
                        .isEqualTo(404);
            }
        }
    }

    private static HttpResponse<byte[]> get(HttpClient client, URI address) throws IOException, InterruptedException {
        return client.send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofByteArray());
    }
}
