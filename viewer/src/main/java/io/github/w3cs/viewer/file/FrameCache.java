package io.github.w3cs.viewer.file;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Texture;
import java.util.IdentityHashMap;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decoded frames: all around a place in a file, and fewer further away. Frames share most of their content, so each part is counted once. */
final class FrameCache {
    /** About what a command's own objects take. */
    private static final int COMMAND_BYTES = 192;

    private static final StateKind[] KINDS = StateKind.values();

    private final NavigableMap<Integer, Frame> frames = new TreeMap<>();
    private final IdentityHashMap<Object, int[]> holders = new IdentityHashMap<>();
    private final long budget;
    private long bytes;

    /** With no budget it keeps just the last frame that it was given. */
    FrameCache(long budget) {
        this.budget = budget;
    }

    @Nullable
    Frame get(int index) {
        return frames.get(index);
    }

    /** Keeps a frame, and makes room by dropping some that are far from another index. */
    void put(int index, Frame frame, int centre) {
        if (budget == 0) {
            frames.clear();
            frames.put(index, frame);
        } else if (frames.putIfAbsent(index, frame) == null) {
            count(frame, 1);
            while (bytes > budget && frames.size() > 1) {
                count(Objects.requireNonNull(frames.remove(leastWanted(index, centre))), -1);
            }
        }
    }

    /** Returns the frame that is nearest to an index, if there is any. */
    @Nullable
    Frame nearest(int index) {
        Integer below = frames.floorKey(index);
        Integer above = frames.ceilingKey(index);
        Integer nearer = below == null || (above != null && above - index < index - below) ? above : below;
        return nearer == null ? null : frames.get(nearer);
    }

    /** Twice as far away, half as many are kept, so that every part of the file has some frame to show. */
    private int leastWanted(int spared, int centre) {
        int victim = spared;
        double highest = -1;
        for (int index : frames.keySet()) {
            double remoteness = (double) Math.abs(index - centre) / Integer.lowestOneBit(index + 1);
            if (index != spared && remoteness > highest) {
                victim = index;
                highest = remoteness;
            }
        }
        return victim;
    }

    @SuppressWarnings("ReferenceEquality")
    private void count(Frame frame, int change) {
        bytes += (long) change * COMMAND_BYTES * frame.commands().size();
        State before = State.DEFAULT;
        for (Command command : frame.commands()) {
            State state = command.state();
            for (int i = 0; i < KINDS.length && !state.sharesSettingsWith(before); i++) {
                StateTable table = state.table(KINDS[i]);
                if (table != before.table(KINDS[i])) {
                    count(table, (long) Integer.BYTES * table.size() * (KINDS[i].words() + 1), change);
                }
            }
            for (int stage = 0; stage < state.boundStages(); stage++) {
                Texture texture = state.texture(stage);
                if (texture != null && texture != before.texture(stage)) {
                    count(texture, texture.bytes(), change);
                }
            }
            if (command instanceof Draw draw) {
                count(draw.vertices(), draw.vertices().size(), change);
                Indices indices = draw.indices();
                if (indices != null) {
                    count(indices.blob(), indices.blob().size(), change);
                }
            }
            before = state;
        }
    }

    private void count(Object part, long size, int change) {
        int[] uses = holders.get(part);
        if (uses == null) {
            holders.put(part, new int[] {1});
            bytes += size;
        } else if ((uses[0] += change) == 0) {
            holders.remove(part);
            bytes -= size;
        }
    }
}
