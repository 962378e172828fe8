package io.github.w3cs.server.rig;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.github.w3cs.render.Difference;
import io.github.w3cs.render.Picture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;

/** The viewer's page, as a user sees it. Loading one is the dearest step of a test, so tests load few. */
public final class Tab {
    public final Page page;

    public Tab(BrowserContext visitor, String address) {
        page = visitor.newPage();
        page.navigate(address);
    }

    /** Waits until a frame is drawn. */
    public void awaitFrame(int number) {
        page.waitForSelector("body[data-frame='" + number
                + "'], #card:has(#progress[hidden]):not([hidden]) #card-title:text-matches('cannot')");
        assertThat(page.getAttribute("body", "data-frame"))
                .as(page.innerText("#card"))
                .isEqualTo(Integer.toString(number));
    }

    public void awaitStatus(String start) {
        page.waitForFunction("start => document.getElementById('status').textContent.startsWith(start)", start);
    }

    /** Returns one of the worker's figures, once it has drawn. */
    public double figure(String name) {
        page.waitForFunction("window.w3csFigures?.drawn > 0");
        return ((Number) page.evaluate("w3csFigures." + name)).doubleValue();
    }

    /** Picks from a menu of the statistics panel, which stays shut so as not to cover the picture. */
    public void choose(String menu, String value) {
        page.selectOption("#" + menu, value, new Page.SelectOptionOptions().setForce(true));
    }

    public void drawWith(String executor) {
        page.waitForSelector("body[data-executor]");
        if (!executor.equals(page.getAttribute("body", "data-executor"))) {
            choose("executor", executor);
            page.waitForSelector("body[data-executor='" + executor + "'][data-frame]");
        }
    }

    /** Sizes the window so that the stage has a picture's size, and checks that it comes to show that picture. */
    public void assertShows(Picture expected) throws IOException {
        Difference difference;
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
        do {
            difference = Difference.between(expected, screenshotAt(expected.width(), expected.height()));
        } while (!difference.isSlight() && System.nanoTime() < deadline);
        System.out.println(page.getAttribute("body", "data-executor") + ": " + difference);
        assertThat(difference).as(page.innerText("#status")).matches(Difference::isSlight);
    }

    /** The header grows when a stream starts and its buttons appear, so the window is sized for each screenshot. */
    private Picture screenshotAt(int width, int height) throws IOException {
        while (true) {
            BoundingBox stage = stage();
            if (stage.width == width && stage.height == height) {
                return picture(page.screenshot(new Page.ScreenshotOptions().setClip(stage.x, stage.y, width, height)));
            }
            page.setViewportSize(width, height + page.viewportSize().height - (int) stage.height);
        }
    }

    public BoundingBox stage() {
        return page.locator("#stage").boundingBox();
    }

    public Picture screenshot() throws IOException {
        return picture(page.screenshot(ofStage()));
    }

    /** Keeps a screenshot, for people and other programs to judge. */
    public void save(String name) {
        page.screenshot(ofStage().setPath(Path.of("target", "screenshots", name + ".png")));
    }

    private Page.ScreenshotOptions ofStage() {
        BoundingBox box = stage();
        return new Page.ScreenshotOptions().setClip(box.x, box.y, box.width, box.height);
    }

    public static Picture picture(byte[] png) throws IOException {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
        Picture picture = new Picture(image.getWidth(), image.getHeight());
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), picture.pixels(), 0, image.getWidth());
        return picture;
    }
}
