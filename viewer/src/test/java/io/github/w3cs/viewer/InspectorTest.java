package io.github.w3cs.viewer;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Scene;
import io.github.w3cs.server.rig.Tab;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/** One tab, in which each test opens its own file. */
@ExtendWith(Chromium.Shared.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InspectorTest {
    @AutoClose
    private static StaticSite site;

    private static Page page;

    @BeforeAll
    static void start(Chromium chromium) {
        PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
        site = new StaticSite(chromium);
        page = new Tab(site.visitor, site.address("/?file&inspect&frame=53&command=3&pixel=30,36&executor=webgl2"))
                .page;
        page.setViewportSize(1100, 600);
    }

    @Test
    @Order(1) // while the address is as it was given
    void anAddressLeadsToAFrameACommandAndAPixelsHistory() throws IOException {
        open("trimmed.wire", Squares.frames(51, 55));
        assertThat(page.locator("#commands [aria-selected=true]")).hasId("command-3");
        assertThat(page.locator(".history li")).containsText(new String[] {
            "FF000000 → FF000035", "FF000035 → FFFF0000", "Rejected by depth test", "FFFF0000 → FFFF00FF"
        });
        assertThat(valueAt("#viewport", 30, 36)).endsWith("FFFF0000");
        page.click(".history li:last-child button");
        assertThat(valueAt("#viewport", 30, 36)).endsWith("FFFF00FF");
        page.keyboard().press("ArrowRight");
        assertThat(page.locator("#inspector")).hasAttribute("data-frame", "54");
        pointAt("#viewport", 2, 3);
        page.mouse().down();
        page.mouse().up();
        assertThat(page.locator(".history li")).containsText(new String[] {"→ FF000036"});
        assertThat(page.url()).contains("inspect&frame=54&command=4&pixel=2,3");
    }

    @Test
    void showsDepthAndOverdrawAndADrawsStateTexturesMeshShadersAndBytes() throws IOException {
        open("parts.wire", Squares.frames(1, 1));
        page.click("#command-3");
        page.click("#tab-state");
        assertThat(page.locator(".settings .changed"))
                .containsText(new String[] {"D3DRS_CULLMODED3DCULL_NONEwas D3DCULL_CCW"});
        choose("View", "overdraw");
        assertThat(valueAt("#viewport", 30, 36)).endsWith("2 fragments");
        choose("View", "rgb");
        choose("Target", "1");
        assertThat(valueAt("#viewport", 30, 36)).contains("depth 0.25");
        choose("Target", "0");

        page.focus("#commands");
        page.keyboard().press("ArrowUp");
        page.click("#tab-textures");
        choose("Mip level", "1");
        page.hover(".textures canvas");
        assertThat(page.locator(".textures > .hint")).hasText("0, 0: FF0000FF");
        page.click("#tab-mesh");
        assertThat(page.locator(".vertices tbody tr")).hasCount(4);
        assertThat(page.locator(".vertices tbody tr").first()).hasText("0-0.5-0.50.25FFFFFFFF00-0.5-0.50.251");
        String gltf = Files.readString(
                page.waitForDownload(() -> page.click("text=glTF")).path());
        assertThat(gltf).contains("\"POSITION\":0", "\"version\":\"2.0\"", "base64,");
        page.click("#tab-shaders");
        assertThat(page.locator("#details")).containsText("D3DTOP_MODULATE(D3DTA_TEXTURE, D3DTA_CURRENT)");
        page.click("#tab-bytes");
        assertThat(page.locator(".costs").last()).containsText("2x2 D3DFMT_A8R8G8B8, 2 levels");
    }

    @Test
    void aSecondStreamIsFollowedToWhereTheyPart() throws IOException {
        open("a.wire", Squares.frames(1, 20));
        List<Frame> frames = new ArrayList<>(Squares.frames(1, 20));
        List<Command> commands = new ArrayList<>(frames.get(12).commands());
        commands.set(2, Squares.square(Squares.unlit().set(RenderState.CULLMODE, Cull.CW), 0.75f, 0.5f, 0xFF00FF00));
        frames.set(12, new Frame(13, Squares.SIDE, Squares.SIDE, commands));
        page.setInputFiles("#other-file", payload("<i>b.wire", frames));
        assertThat(page.locator("#comparison"))
                .containsText(
                        "The streams part at frame 13, command 3.Here, at command 3, D3DRS_CULLMODE is D3DCULL_NONE and D3DCULL_CW.");
        assertThat(page.locator(".settings .other")).hasText("in B: D3DCULL_CW");
        assertThat(page.locator("figcaption")).hasText(new String[] {"A: a.wire", "B: <i>b.wire"});
        assertThat(valueAt("figure:first-child", 10, 32)).endsWith("FF00FF00");
        assertThat(valueAt("figure:last-child", 10, 32)).endsWith("FF00000D");
    }

    @Test
    void twentyThousandDrawsAreSearchedAndOnlyThoseInViewAreOnThePage() throws IOException {
        List<Command> commands = new ArrayList<>(Collections.nCopies(20_000, Squares.square(Squares.unlit(), 0, 0, 0)));
        commands.set(17_000, Squares.square(Squares.unlit().set(RenderState.FOGENABLE, true), 0, 0, 0));
        open("many.wire", List.of(new Frame(1, Squares.SIDE, Squares.SIDE, commands)));
        assertThat(page.locator("#commands-pane")).containsText("20,000 commands");
        assertThat(page.locator("#commands [role=option]").count()).isBetween(10, 60);
        page.fill("#search", "fogenable");
        assertThat(page.locator("#commands [role=option]")).hasCount(1);
        assertThat(page.locator("#commands [role=option]")).hasId("command-17001");
        page.fill("#search", "");
    }

    @Test
    void fitsAPhone() throws IOException {
        open("phone.wire", Squares.frames(1, 2));
        page.setViewportSize(360, 700);
        for (String tab : List.of("commands", "state", "mesh", "bytes")) {
            page.click("#tab-" + tab);
            assertThat(page.locator("#inspector")).hasAttribute("data-tab", tab);
            assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
        }
        assertThat(page.locator("#viewport canvas").first().boundingBox().height)
                .isGreaterThan(150);
        page.setViewportSize(1100, 600);
    }

    private static FilePayload payload(String name, List<Frame> frames) throws IOException {
        return new FilePayload(name, "", Scene.stream(frames, EncoderOptions.defaults()));
    }

    private static void open(String name, List<Frame> frames) throws IOException {
        page.evaluate("delete document.getElementById('inspector')?.dataset.frame");
        page.setInputFiles("#file", payload(name, frames));
        page.waitForSelector("body[data-file='" + name + "'] #inspector[data-frame][aria-busy=false]");
    }

    private static void choose(String menu, String value) {
        page.selectOption("select[aria-label='" + menu + "']", value);
        page.waitForSelector("#inspector[aria-busy=false]");
    }

    private static void pointAt(String picture, int x, int y) {
        page.waitForSelector("#inspector[aria-busy=false]");
        BoundingBox box = page.locator(picture + " canvas").first().boundingBox();
        double zoom = Math.min(box.width, box.height) / Squares.SIDE;
        page.mouse()
                .move(
                        box.x + box.width / 2 + (x + 0.5 - Squares.SIDE / 2.0) * zoom,
                        box.y + box.height / 2 + (y + 0.5 - Squares.SIDE / 2.0) * zoom);
    }

    private static String valueAt(String picture, int x, int y) {
        page.mouse().move(0, 0);
        assertThat(page.locator("#value")).isEmpty();
        pointAt(picture, x, y);
        assertThat(page.locator("#value")).containsText(x + ", " + y);
        return page.innerText("#value");
    }
}
