package io.github.w3cs.viewer;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.fixtures.shaded.DeferredScene;
import io.github.w3cs.fixtures.shaded.ShadowScene;
import io.github.w3cs.fixtures.shaded.SwarmScene;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.Picture;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One tab plays one file after another. */
@ExtendWith(Chromium.Shared.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FilePlaybackTest {
    static final List<String> EXECUTORS = List.of("webgl2", "webgpu");

    @AutoClose
    private static StaticSite site;

    private static Tab tab;
    private static Page page;

    @BeforeAll
    static void start(Chromium chromium) {
        site = new StaticSite(chromium);
        tab = new Tab(site.visitor, site.address("/?file&paused&executor=webgl2"));
        page = tab.page;
    }

    @Test
    @Order(1) // while the stage is empty
    void saysWhatIsWrongWithAFileAndKeepsItsNameAsText() throws IOException {
        page.setInputFiles("#file", new FilePayload("<b>notes.txt", "", "no stream".getBytes(StandardCharsets.UTF_8)));
        page.waitForSelector("#card-title:text-is('<b>notes.txt cannot be played')");
        assertThat(page.locator("#card-text")).containsText("this is not a W3CS stream");

        byte[] whole = Scene.stream(Scene.FRAMES, EncoderOptions.defaults());
        open("cut.wire", Arrays.copyOf(whole, whole.length - 1));
        assertThat(page.locator("#place")).hasText("1 / 11");
    }

    @ParameterizedTest
    @Order(2)
    @CsvSource({"1, false", "0, true"})
    void playsOtherFormsOfAStream(int protocol, boolean compressed) throws IOException {
        byte[] file = Scene.stream(
                Scene.FRAMES,
                protocol == 0
                        ? EncoderOptions.plainCapture()
                        : EncoderOptions.defaults().withProtocol(protocol));
        open("form-" + protocol, compressed ? Scene.zstandard(file) : file);
        page.click("#play");
        page.waitForSelector("body[data-frame]:not([data-frame='1'])");
        page.click("#play");
        page.waitForSelector("#play:text-is('Play')");
        seek(11);
        tab.assertShows(Scene.picture(Scene.FRAMES.get(11)));
    }

    @ParameterizedTest
    @Order(3)
    @FieldSource("EXECUTORS")
    void seeksBothWaysAndOutlivesItsDevice(String executor) throws IOException {
        open(executor + ".wire", Scene.stream(Scene.FRAMES, EncoderOptions.defaults()));
        tab.drawWith(executor);
        seek(11);
        seek(6);
        assertThat(page.locator("#place")).hasText("7 / 12");
        Picture expected = Scene.picture(Scene.FRAMES.get(6));
        tab.assertShows(expected);

        page.evaluate("delete document.body.dataset.frame; w3csWorker.postMessage({type: 'loseDevice'})");
        tab.awaitFrame(7);
        tab.assertShows(expected);
    }

    @ParameterizedTest
    @Order(4)
    @ValueSource(strings = {"webgpu", "webgl2"})
    void drawsToSurfacesAsTheSoftwareExecutorDoes(String executor) throws IOException {
        List<Frame> frames = List.of(
                DeferredScene.frame(640, 360),
                new ShadowScene(2, 20, 640, 360).toList().getLast(),
                new SwarmScene(20, 640, 360).frames(3).getLast());
        open("surfaces-" + executor, Scene.stream(frames, EncoderOptions.defaults()));
        tab.drawWith(executor);
        for (int index = 0; index < frames.size(); index++) {
            seek(index);
            tab.assertShows(Scene.picture(frames.get(index)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rts-base", "rts-battle", "skinned-army", "skinned-march"})
    void drawsTheCorpusAsDirect3dDoes(String scene) throws IOException {
        Path corpus = Path.of(System.getProperty("w3cs.shared"), "corpus");
        assumeTrue(Files.isDirectory(corpus), "there is no corpus");
        page.setInputFiles("#file", corpus.resolve(scene + ".w3cs.zst"));
        awaitOpened(scene + ".w3cs.zst");
        int frames = Integer.parseInt(page.locator("#seek").getAttribute("max")) + 1;
        seek(frames - 1);
        Picture expected = Tab.picture(Files.readAllBytes(corpus.resolve(scene + ".frame-" + frames + ".png")));
        boolean onFirst = EXECUTORS.getFirst().equals(page.getAttribute("body", "data-executor"));
        for (String executor : onFirst ? EXECUTORS : EXECUTORS.reversed()) {
            tab.drawWith(executor);
            tab.assertShows(expected);
            tab.save(scene + "." + executor);
        }
    }

    private static void open(String name, byte[] file) {
        page.setInputFiles("#file", new FilePayload(name, "application/octet-stream", file));
        awaitOpened(name);
    }

    private static void awaitOpened(String name) {
        page.waitForSelector("body[data-file='" + name + "']");
        tab.awaitFrame(1);
    }

    private static void seek(int index) {
        page.locator("#seek").fill(Integer.toString(index));
        tab.awaitFrame(index + 1);
    }
}
