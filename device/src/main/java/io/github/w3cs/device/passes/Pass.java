package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.SurfaceImage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Commands that run together or not at all, and what has to be there before they do. */
final class Pass {
    /** A plane in more pieces is joined into one version, so that finding pieces stays quick. */
    private static final int MOST_PIECES = 256;

    final Epoch epoch;
    final long order;
    final List<Command> commands = new ArrayList<>();

    /** The passes of its own epoch whose results it reads. */
    final Set<Pass> sources = new LinkedHashSet<>();

    /** Those of them whose depth or stencil it tests against or copies. */
    final Set<Pass> depthSources = new LinkedHashSet<>();
    /** Whether a surface that it samples decides which of its pixels pass, as under an alpha test. */
    boolean countsByColor;
    /** What it reads of earlier epochs. */
    final Set<Version> inputs = new LinkedHashSet<>();

    final Set<SurfaceImage> written = new HashSet<>();

    /** The versions that it has made. */
    final List<Version> writes = new ArrayList<>();

    /** What its depth tests start from. */
    final Set<Version> depths = new HashSet<>();

    /** Whether the colours that it leaves are read, other than by drawing onto them. */
    boolean observed;

    /** Where its samples are counted, if an occlusion query was open. */
    @Nullable
    Tally tally;

    /** The memory that its commands hold, once that has been asked. */
    long bytes = -1;

    Pass(Epoch epoch, long order) {
        this.epoch = epoch;
        this.order = order;
    }

    void read(Plane plane, Rect rect) {
        plane.observe(rect);
        dependOn(plane, rect);
    }

    /** Notes that a sampler reads a plane, which changes no count unless {@link #countsByColor} says so. */
    void sample(Plane plane) {
        plane.observe(plane.bounds);
        dependOn(plane, plane.bounds, false);
    }

    private void dependOn(Plane plane, Rect rect) {
        dependOn(plane, rect, plane.aspect != Clear.TARGET);
    }

    /** Returns the commands that decide its depth, its stencil and its count, with no colour written. */
    List<Command> withoutColor() {
        StateBuilder states = State.builder();
        List<Command> kept = new ArrayList<>();
        for (Command command : commands) {
            switch (command) {
                case Draw draw ->
                    kept.add(draw.withState(
                            Drawing.withoutColor(states.load(draw.state())).build()));
                case Clear c ->
                    kept.add(
                            new Clear(c.state(), c.flags() & ~Clear.TARGET, 0, c.depth(), c.stencil(), c.rectangles()));
                default -> kept.add(command);
            }
        }
        return kept;
    }

    private void dependOn(Plane plane, Rect rect, boolean decidesCounts) {
        for (Version version : plane.versions(rect)) {
            if (!version.epoch.equals(epoch)) {
                inputs.add(version);
            } else if (version.order != order) {
                sources.add(Objects.requireNonNull(version.pass()));
                if (decidesCounts) {
                    depthSources.add(version.pass());
                }
            }
        }
    }

    /** Notes that some pixels of a rectangle may change. */
    void modify(Plane plane, Rect rect) {
        if (!plane.isWrittenBy(this, rect)) {
            dependOn(plane, rect);
            overwrite(plane, rect, null).blends = true;
        }
    }

    /** Notes that all pixels of a rectangle are replaced, whatever they were. */
    Version overwrite(Plane plane, Rect rect, @Nullable Supplier<List<Command>> recipe) {
        written.add(plane.image);
        Version version = write(plane, rect, recipe);
        if (plane.pieces() > MOST_PIECES) {
            dependOn(plane, plane.bounds);
            write(plane, plane.bounds, null).blends = true;
        }
        return version;
    }

    private Version write(Plane plane, Rect rect, @Nullable Supplier<List<Command>> recipe) {
        var version = new Version(plane, rect, this, recipe);
        writes.add(version);
        plane.write(version);
        plane.noteWriter(this);
        return version;
    }
}
