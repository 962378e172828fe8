package io.github.w3cs.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Viewport;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.W3csException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FallbacksTest {
    private static final State STATE = State.builder()
            .viewport(new Viewport(10, 10, 200, 200, 0, 1))
            .scissor(new Rect(0, 0, 50, 100))
            .set(RenderState.SCISSORTESTENABLE, true)
            .build();
    private static final Clear WHOLE = new Clear(STATE, Clear.TARGET, 1, 1, 0);
    private static final Clear PARTS = new Clear(
            STATE,
            Clear.ZBUFFER,
            2,
            0.5f,
            3,
            List.of(
                    new Rect(-5, -5, 20, 30),
                    new Rect(60, 0, 70, 70),
                    new Rect(30, 30, 20, 40),
                    new Rect(40, 70, 99, 99)));
    private static final Frame FRAME = new Frame(1, 100, 80, List.of(PARTS, WHOLE));

    @Test
    void rectanglesAreCutByViewportScissorAndFrame() {
        assertThat(PARTS.areas(100, 80)).containsExactly(new Rect(10, 10, 20, 30), new Rect(40, 70, 50, 80));
    }

    @Test
    void peerWithoutTheCapabilityGetsScissoredClearsOfTheSamePixels() throws W3csException {
        Frame lowered = Fallbacks.lower(FRAME, EncoderOptions.plainCapture().capabilities());

        assertThat(Fallbacks.neededBy(lowered)).isEmpty();
        assertThat(lowered.commands())
                .containsExactly(scissored(new Rect(10, 10, 20, 30)), scissored(new Rect(40, 70, 50, 80)), WHOLE);
    }

    @Test
    void peerWithTheCapabilityGetsTheFrameItself() throws W3csException {
        assertThat(Fallbacks.lower(FRAME, Set.of(Capability.CLEAR_RECTANGLES))).isSameAs(FRAME);
    }

    @Test
    void helloListsACapabilityFromItsFirstUseOn() {
        EncoderOptions options = EncoderOptions.defaults();
        Frame plain = new Frame(1, 100, 80, List.of(WHOLE));
        Control.Hello first = options.hello("test", plain, null);
        Control.Hello second = options.hello("test", FRAME, first);

        assertThat(first.capabilities()).isEmpty();
        assertThat(second.capabilities()).containsExactly("clear-rectangles");
        assertThat(options.hello("test", plain, second)).isEqualTo(second);
    }

    @Test
    void queriesAreLeftOutForAPeerWithoutThemButNotOfACapture() throws W3csException {
        Frame frame = new Frame(1, 100, 80, List.of(WHOLE, new Query(Query.Kind.EVENT, 1)));
        assertThat(Fallbacks.lower(frame, Set.of()).commands()).containsExactly(WHOLE);
        assertThat(Fallbacks.lower(frame, EncoderOptions.plainCapture().capabilities()))
                .isSameAs(frame);
    }

    private static Clear scissored(Rect area) {
        return new Clear(STATE.toBuilder().scissor(area).build(), Clear.ZBUFFER, 2, 0.5f, 3);
    }
}
