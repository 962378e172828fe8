package io.github.w3cs.server.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import io.github.w3cs.server.rig.Tone;

/** Hears what a page gives its loudspeakers. */
final class Ears {
    private static final String TAP = """
            const connect = AudioBufferSourceNode.prototype.connect;
            AudioBufferSourceNode.prototype.connect = function (speakers) {
              window.sides ??= this.context.createChannelSplitter(2);
              window.steps = (window.steps ?? 0) + 1;
              connect.call(this, sides);
              return connect.call(this, speakers);
            };""";
    private static final String LOUDEST_ON_THE_LEFT = """
            () => new Promise((resolve) => {
              const ears = [0, 1].map((side) => sides.connect(new AnalyserNode(sides.context, { fftSize: 4096 }), side));
              const timer = setInterval(() => {
                const [left, right] = ears.map((ear) => {
                  const decibels = new Float32Array(ear.frequencyBinCount);
                  ear.getFloatFrequencyData(decibels);
                  return decibels;
                });
                const peak = left.indexOf(Math.max(...left));
                if (left[peak] < -27 || right[peak] > left[peak] - 20) return;
                clearInterval(timer);
                resolve((peak * sides.context.sampleRate) / 4096);
              }, 50);
              setTimeout(() => resolve(0), 30000);
            })""";

    private Ears() {}

    static void lendTo(BrowserContext visitor) {
        visitor.addInitScript(TAP);
    }

    /** Checks the pitch and the side of the {@link Tone}, and that the button stops it. It is on again afterwards. */
    static void hearTheTone(Page page) {
        page.waitForSelector("#sound:text-is('Mute')");
        page.waitForFunction("goal => window.steps > goal", page.evaluate("(window.steps ?? 0) + 10"));
        assertThat(((Number) page.evaluate(LOUDEST_ON_THE_LEFT)).doubleValue()).isCloseTo(Tone.HERTZ, within(15.0));
        page.click("#sound");
        page.waitForSelector("#sound:text-is('Unmute')");
        Object muted = page.evaluate("steps");
        page.waitForTimeout(200);
        assertThat(page.evaluate("steps")).isEqualTo(muted);
        page.click("#sound");
    }
}
