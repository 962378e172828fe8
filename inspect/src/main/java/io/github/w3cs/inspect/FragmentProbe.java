package io.github.w3cs.inspect;

import io.github.w3cs.d3d.Blend;
import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.Cull;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.inspect.replay.Variants;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Asks the renderer what becomes of a fragment, and leaves the target, depth and stencil as they are. The fragment is drawn
 * to a white scratch pixel several times, with one more of its tests each time, and blacks out a channel if it gets through.
 */
final class FragmentProbe {
    /** Where the channel of each bit of a write mask lies in ARGB. */
    private static final int[] SHIFTS = {16, 8, 0, 24};

    private static final int WHITE = 0xFFFFFFFF;

    private final PixelLog log;
    private final List<Rejection> tests;
    private final List<Integer> verdicts = new ArrayList<>();
    private final int output;

    /** Adds the questions to a log. {@code scratch} has the draw's depth, and {@code scissored} its scissor's answer. */
    FragmentProbe(PixelLog log, StateBuilder state, Draw draw, Targets scratch, Rect pixel, boolean scissored) {
        this.log = log;
        tests = testsOf(draw, scratch, scissored);
        SurfaceImage image = scratch.colors().getFirst();
        State bare = Variants.within(state.load(State.DEFAULT).targets(scratch), pixel)
                .build();
        for (int step = 0; step < tests.size(); step++) {
            int channel = step % SHIFTS.length;
            if (channel == 0) {
                log.add(new Clear(bare, Clear.TARGET, WHITE, 1, 0));
            }
            if (tests.get(step) != Rejection.SCISSOR) {
                Variants.blend(
                        upTo(tests.get(step), state, draw, scratch, pixel), Blend.ZERO, Blend.ZERO, 1 << channel);
                log.add(draw.withState(state.build()));
            }
            if (channel == SHIFTS.length - 1 || step == tests.size() - 1) {
                verdicts.add(log.note(image));
            }
        }
        Variants.blend(
                upTo(Rejection.DISCARD, state, draw, scratch, pixel), Blend.ONE, Blend.ZERO, Variants.ALL_CHANNELS);
        log.add(draw.withState(state.build()));
        output = log.note(image);
    }

    /** The first test fails for any primitive that misses the pixel, whatever the reason. */
    private static List<Rejection> testsOf(Draw draw, Targets targets, boolean scissored) {
        State state = draw.state();
        return Arrays.stream(Rejection.values())
                .filter(test -> switch (test) {
                    case DEPTH_CLIP -> true;
                    case CULL -> state.get(RenderState.CULLMODE) != Cull.NONE.id();
                    case CLIP_PLANE -> state.get(RenderState.CLIPPLANEENABLE) != 0;
                    case SCISSOR -> scissored;
                    case DISCARD -> state.pixelShader() != null;
                    case ALPHA -> state.isOn(RenderState.ALPHATESTENABLE);
                    case STENCIL -> targets.depth() != null && state.isOn(RenderState.STENCILENABLE);
                    case DEPTH -> targets.depth() != null && state.isOn(RenderState.ZENABLE);
                })
                .toList();
    }

    /** Sets a draw's state without the tests after one. Depth stays enabled, since that decides whether z is clipped. */
    private static StateBuilder upTo(Rejection last, StateBuilder state, Draw draw, Targets scratch, Rect pixel) {
        Variants.within(state.load(draw.state()).targets(scratch), pixel)
                .set(RenderState.ZWRITEENABLE, false)
                .set(RenderState.STENCILWRITEMASK, 0);
        for (Rejection test : Rejection.values()) {
            if (test.compareTo(last) > 0) {
                switch (test) {
                    case CULL -> state.set(RenderState.CULLMODE, Cull.NONE);
                    case CLIP_PLANE -> state.set(RenderState.CLIPPLANEENABLE, 0);
                    case DISCARD -> Variants.plainColor(state, WHITE);
                    case ALPHA -> state.set(RenderState.ALPHATESTENABLE, false);
                    case STENCIL -> state.set(RenderState.STENCILENABLE, false);
                    case DEPTH -> state.set(RenderState.ZFUNC, CompareFunc.ALWAYS);
                    case DEPTH_CLIP, SCISSOR -> {}
                }
            }
        }
        return state;
    }

    /** Returns, once the log has run, the first test that no sample passed. */
    @Nullable
    Rejection rejection() {
        for (int step = 0; step < tests.size(); step++) {
            if ((log.argb(verdicts.get(step / SHIFTS.length)) >>> SHIFTS[step % SHIFTS.length] & 0xFF) == 0xFF) {
                return tests.get(step);
            }
        }
        return null;
    }

    OptionalInt output() {
        Rejection rejection = rejection();
        boolean shaded = rejection == null || rejection.compareTo(Rejection.DISCARD) > 0;
        return shaded ? OptionalInt.of(log.argb(output)) : OptionalInt.empty();
    }
}
