package io.github.w3cs.viewer;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.codec.FrameReader;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import io.github.w3cs.wire.W3csException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The controls of a file, as a new user tries them. */
@ExtendWith(Chromium.Shared.class)
class PlayerTest {
    @AutoClose
    private static StaticSite site;

    private static Tab tab;
    private static Page page;

    @BeforeAll
    static void start(Chromium chromium) {
        PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
        site = new StaticSite(chromium);
        tab = new Tab(site.visitor, site.address("/?file&paused&executor=webgl2"));
        page = tab.page;
        page.waitForSelector("body[data-executor]");
    }

    @Test
    void aFileThatIsDroppedOnTheMiddleOfTheStageOpens(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("dropped.wire"), Scene.stream(Squares.frames(1, 3), EncoderOptions.defaults()));
        CDPSession devTools = site.visitor.newCDPSession(page);
        // The browser itself finds what lies under the pointer at each step, as it does for a real drag.
        for (String type : List.of("dragEnter", "dragOver", "dragOver", "dragOver", "drop")) {
            JsonObject drag = JsonParser.parseString(
                            "{x: 320, y: 200, data: {items: [], files: [], dragOperationsMask: 1}}")
                    .getAsJsonObject();
            drag.addProperty("type", type);
            drag.getAsJsonObject("data").getAsJsonArray("files").add(file.toString());
            devTools.send("Input.dispatchDragEvent", drag);
        }
        assertThat(page.locator("body")).hasAttribute("data-file", "dropped.wire");
    }

    @Test
    void keysStepAndSeekByTheStreamsOwnFrameNumbersAlsoInFullScreen() throws IOException {
        open("trimmed.wire", Scene.stream(Squares.frames(101, 160), EncoderOptions.defaults()));
        assertThat(page.locator("#place")).hasText("101 / 160");
        page.click("#fullscreen");
        page.waitForFunction("document.fullscreenElement");
        assertThat(page.locator("#seek")).isInViewport();
        for (String step : List.of(
                "ArrowRight 102", "Shift+ArrowRight 112", "End 160", "ArrowLeft 159", "PageUp 119", "Home 101")) {
            page.keyboard().press(step.split(" ", 2)[0]);
            assertThat(page.locator("#place")).hasText(step.split(" ", 2)[1] + " / 160");
        }
        page.keyboard().press("Space");
        assertThat(page.locator("#play")).hasText("Pause");
        page.keyboard().press("Space");
        assertThat(page.locator("#play")).hasText("Play");
        page.evaluate("document.exitFullscreen()");
    }

    @Test
    void aDamagedStreamPlaysEveryWholeFrameUnderALastingNote() throws IOException {
        List<Frame> frames = Squares.frames(1, 40);
        byte[] file = Scene.stream(frames, EncoderOptions.plainCapture());
        file[Scene.stream(frames.subList(0, 10), EncoderOptions.plainCapture()).length - 9] ^= 1;
        open("damaged.w3cs", file);
        assertThat(page.locator("#damage")).containsText("Lost frames: 10.");
        assertThat(page.locator("#seek")).hasAttribute("max", "38");
        page.locator("#seek").fill("38");
        tab.awaitFrame(40);
        assertThat(page.locator("#damage")).isVisible();
        open("sound.w3cs", Scene.stream(frames, EncoderOptions.plainCapture()));
        assertThat(page.locator("#damage")).isHidden();
    }

    /** The JVM's Zstandard gives up at the same block, and so has no frame that the browser may lack. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCutOrDamagedZstandardFileKeepsItsWholeFrames(boolean cut) throws IOException {
        byte[] file = Scene.zstandard(Scene.stream(Squares.frames(1, 2000), EncoderOptions.plainCapture()));
        int place = file.length * 3 / 4;
        if (cut) {
            file = Arrays.copyOf(file, place);
        } else {
            Arrays.fill(file, place, place + 2000, (byte) -1);
        }
        int salvaged = 0;
        try (var reader =
                new FrameReader(new ByteArrayInputStream(file), Codec.preferred(), DecoderOptions.defaults())) {
            while (reader.next() != null) {
                salvaged++;
            }
        } catch (W3csException firstFault) {
            assertThat(salvaged).isBetween(500, 1900);
        }
        open(cut + ".w3cs.zst", file);
        assertThat(page.locator("#damage")).containsText("the Zstandard file is cut or damaged");
        page.locator("#seek").fill(Integer.toString(salvaged - 1));
        tab.awaitFrame(salvaged);
    }

    private static void open(String name, byte[] file) {
        page.setInputFiles("#file", new FilePayload(name, "", file));
        page.waitForSelector("body[data-file='" + name + "']");
    }
}
