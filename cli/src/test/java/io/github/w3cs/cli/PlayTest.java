package io.github.w3cs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import io.github.w3cs.proxy.Architecture;
import io.github.w3cs.server.rig.Needs;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Plays Windows programs from Chromium, through {@code run}. */
@Timeout(900)
class PlayTest {
    private static final int PATIENCE_MILLIS = 180_000;
    private static final Path CLIENT_SCRIPTS = GameRun.ROOT.resolve("../shared/wine");
    /** They take minutes to build, so they outlive the build folder. */
    private static final Path CLIENTS = Path.of(
            System.getenv().getOrDefault("W3CS_CLIENTS", System.getProperty("user.home") + "/.cache/w3cs/clients"));
    /** Whatever the page plays sound through, its samples pass one of these two. */
    private static final String LISTEN = """
            window.loudest = 0;
            const ears = [];
            const listenTo = (node) => {
              const ear = new AnalyserNode(node.context);
              connect.call(node, ear);
              ears.push(ear);
            };
            const { connect } = AudioNode.prototype;
            AudioNode.prototype.connect = function (to, ...rest) {
              if (to instanceof AudioDestinationNode) listenTo(this);
              return connect.call(this, to, ...rest);
            };
            addEventListener('playing', ({ target }) => {
              if (target.srcObject?.getAudioTracks().length) listenTo(new AudioContext().createMediaStreamSource(target.srcObject));
            }, true);
            setInterval(() => ears.forEach((ear) => {
              const samples = new Float32Array(ear.fftSize);
              ear.getFloatTimeDomainData(samples);
              loudest = Math.max(loudest, ...samples);
            }), 50);""";

    private static Playwright playwright;
    private static Browser browser;

    @TempDir
    Path folder;

    private Page page;

    @BeforeAll
    static void startBrowser() throws InterruptedException {
        GameRun.needsWine();
        Needs.command("chromium is not on the PATH", "sh", "-c", "command -v chromium");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Needs.script("chromium"))
                        .setArgs(List.of("--autoplay-policy=no-user-gesture-required")));
    }

    @AfterEach
    void leave() {
        if (page != null) {
            page.context().close();
        }
    }

    @AfterAll
    static void stopBrowser() {
        if (playwright != null) {
            playwright.close();
        }
    }

    @Test
    void aClickLandsOnItsPixelInEveryModeAndTheCursorTextAndSoundAreCarried() throws Exception {
        try (GameRun run =
                play(folder, "-o", "game.w3cs", GameRun.puppetIn(folder), "hum", "play", 999_999, "hush", "exit", 7)) {
            assertClicksLand(run, 320, 240);
            page.waitForSelector("#cursor:visible");
            page.keyboard().press("F1");
            assertClicksLand(run, 800, 600);
            page.keyboard().press("F2");
            assertClicksLand(run, 400, 300);

            page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
            page.evaluate("navigator.clipboard.writeText('aZ?é€')");
            page.keyboard().press("Control+KeyV");
            for (char character : "aZ?é€".toCharArray()) {
                assertThat(run.nextLine()).isEqualTo("char " + (int) character + " 0");
            }
            page.waitForFunction("loudest > 0.1");

            page.keyboard().press("F3");
            run.assertEnds(7);
            page.waitForSelector("#status:text('The stream has ended')");
            run.assertLeavesNothing();
            assertThat(Run.w3cs("verify", folder.resolve("game.w3cs")).status()).isZero();
        }
    }

    @Test
    void aKeyOpensTheMapOfChocolateDoom() throws Exception {
        Path doom = client("doom", "sdl", "doom");
        Path data = CLIENTS.resolve("freedoom/usr/share/games/doom/freedoom1.wad");
        String options = "-warp 1 1 -nomonsters -window -geometry 640x480 -nosound -nogui -noautoload";
        Object[] line = Stream.concat(Stream.of(doom, "-iwad", data), Stream.of(options.split(" ", -1)))
                .toArray();
        try (GameRun _ = play(folder, line)) {
            assertKeyChangesThePicture("Tab");
        }
    }

    @Test
    void aKeyWalksThroughIrrlichtsTerrain() throws Exception {
        Path terrain = client("irr-TerrainRendering", "irrlicht");
        try (Stream<Path> sources = Files.list(CLIENTS.resolve("src"))) {
            Path irrlicht = sources.filter(
                            source -> source.getFileName().toString().startsWith("irrlicht-"))
                    .findAny()
                    .orElseThrow();
            // The examples look in ../../media.
            try (GameRun _ = play(Files.createDirectories(irrlicht.resolve("bin/Linux")), terrain)) {
                assertKeyChangesThePicture("KeyW");
            }
        }
    }

    /** Returns another project's program, built from Debian's sources by scripts that are not part of this project. */
    private static Path client(String name, String... parts) throws IOException, InterruptedException {
        Path program = CLIENTS.resolve("bin/" + name + ".exe");
        if (!Files.exists(program)) {
            assumeTrue(Files.isDirectory(CLIENT_SCRIPTS), "needs " + CLIENT_SCRIPTS);
            assumeTrue(GameRun.NATIVE == Architecture.ARM64, "the scripts build for Arm only");
            Stream<String> script =
                    Stream.of(CLIENT_SCRIPTS.resolve("build-clients").toString(), CLIENTS.toString());
            Needs.command(
                    "cannot build " + name,
                    Stream.concat(script, Stream.of(parts)).toArray(String[]::new));
        }
        return program;
    }

    private GameRun play(Path place, Object... arguments) throws Exception {
        Object[] line = Stream.concat(Stream.of("run", "--json", "--fps", 10, "--video", "none"), Stream.of(arguments))
                .toArray();
        GameRun run = new GameRun(place, variables -> variables.put("SDL_RENDER_DRIVER", "direct3d"), line);
        try {
            run.process.outputWriter().append("b\n").close(); // Irrlicht asks for its driver
            page = browser.newContext(new Browser.NewContextOptions().setViewportSize(1000, 700))
                    .newPage();
            page.setDefaultTimeout(PATIENCE_MILLIS);
            page.addInitScript(LISTEN);
            page.navigate(run.controlUrl() + "?executor=webgl2");
            page.waitForSelector("body[data-frame][data-playing]");
            return run;
        } catch (Exception | AssertionError e) {
            System.err.println(run.errors());
            run.close();
            throw e;
        }
    }

    private void assertClicksLand(GameRun run, int width, int height) throws IOException {
        page.waitForFunction("size => figures.textContent.includes(size)", width + " × " + height);
        BoundingBox stage = page.locator("#stage").boundingBox();
        double scale = stage.height / height;
        double left = (stage.width - scale * width) / 2;
        for (int[] pixel : new int[][] {{0, 0}, {width - 1, height - 1}, {123, 77}}) {
            page.mouse().click(left + scale * (pixel[0] + 0.5), stage.y + scale * (pixel[1] + 0.5));
            assertThat(run.nextLine()).isEqualTo("click " + pixel[0] + " " + pixel[1]);
        }
    }

    /** The picture must first come to rest, but for small animations, so that only the key can have changed it. */
    private void assertKeyChangesThePicture(String key) throws IOException {
        int[] before = screenshotSomeFramesOn();
        int restless = 0;
        for (int calm = 0; calm < 3; ) {
            int[] now = screenshotSomeFramesOn();
            boolean atRest = shareThatDiffers(before, now) < 0.1
                    && IntStream.of(now).distinct().count() > 50;
            calm = atRest ? calm + 1 : 0;
            before = now;
            assertThat(++restless)
                    .as("looks at a picture that should come to rest")
                    .isLessThan(15);
        }
        page.keyboard().press(key, new Keyboard.PressOptions().setDelay(200));
        int looks = 0;
        while (shareThatDiffers(before, screenshotSomeFramesOn()) < 0.25) {
            assertThat(++looks)
                    .as("looks at a picture that the key should change")
                    .isLessThan(10);
        }
    }

    private int[] screenshotSomeFramesOn() throws IOException {
        int frame = Integer.parseInt(page.getAttribute("body", "data-frame"));
        page.waitForFunction("frame => document.body.dataset.frame > frame + 5", frame);
        BufferedImage image =
                ImageIO.read(new ByteArrayInputStream(page.locator("#stage").screenshot()));
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private static double shareThatDiffers(int[] one, int[] other) {
        return IntStream.range(0, one.length).filter(i -> one[i] != other[i]).count() / (double) one.length;
    }
}
