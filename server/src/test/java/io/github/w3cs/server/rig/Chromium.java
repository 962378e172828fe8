package io.github.w3cs.server.rig;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The browser of {@code scripts/chromium}. */
public final class Chromium implements AutoCloseable {
    public static final Path WEB = Path.of(
                    System.getProperty("w3cs.root"), "viewer/target/classes/io/github/w3cs/viewer/web")
            .toAbsolutePath();

    private static final int PATIENCE_MILLIS = 60_000;

    private final Playwright playwright;
    private final Browser browser;

    /** Gives all tests one browser, or skips them where there is none. */
    public static final class Shared implements BeforeAllCallback, ParameterResolver {
        @Override
        public void beforeAll(ExtensionContext context) throws InterruptedException {
            requireInstalled();
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Chromium.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Chromium.class);
        }
    }

    public Chromium() {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions().setExecutablePath(Needs.script("chromium")));
    }

    public static void requireInstalled() throws InterruptedException {
        Needs.command("chromium is not on the PATH", "sh", "-c", "command -v chromium");
        Needs.that(Files.exists(WEB.resolve("lib/zstd.wasm")), "the viewer was built without npm");
    }

    /** Returns a visitor with empty storage. */
    public BrowserContext newVisitor() {
        return newVisitor(new Browser.NewContextOptions());
    }

    public BrowserContext newVisitor(Browser.NewContextOptions device) {
        BrowserContext context = browser.newContext(device.setViewportSize(640, 408));
        context.setDefaultTimeout(PATIENCE_MILLIS);
        context.onWebError(error -> System.err.println("page: " + error.error()));
        context.onConsoleMessage(message -> System.err.println("console: " + message.text()));
        return context;
    }

    @Override
    public void close() {
        playwright.close();
    }
}
