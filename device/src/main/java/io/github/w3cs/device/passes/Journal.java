package io.github.w3cs.device.passes;

import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The passes of one device, in order. Methods that need pixels throw {@link RenderException} if they cannot be
 * rendered.
 */
public final class Journal {
    private final Holdings holdings = new Holdings();
    private final Readback readback = new Readback(holdings);
    private final List<Pass> queries = new ArrayList<>();
    private final Set<DepthSurface> movedDepths = new LinkedHashSet<>();
    private final Renaming renaming = new Renaming();
    private final Feedback feedback = new Feedback();
    private final Coverage coverage = new Coverage();
    private final FrameMeter meter = new FrameMeter();
    private Epoch epoch = Epoch.BEFORE_ALL;
    private boolean presented;
    private long orders;
    private int surfaceIds;
    private @Nullable Pass last;

    /** Starts with a back buffer of this size. */
    public Journal(int width, int height) {
        resize(width, height);
    }

    /** Starts a frame whose back buffer has another size. */
    public void resize(int width, int height) {
        endFrame();
        epoch = new Epoch(epoch.number() + 1, width, height);
        presented = false;
        queries.clear();
        meter.nextFrame();
        holdings.nextEpoch();
        readback.begin(epoch);
    }

    /** Renders with another kind of renderer from now on. */
    public void renderWith(RendererProvider provider) {
        readback.replay.use(provider);
    }

    /** Renders with a renderer of the back buffer's size from now on, and leaves it open. */
    public void renderWith(Renderer renderer) {
        readback.replay.borrow(renderer);
    }

    /** Frees the renderer, if one was opened. */
    public void close() {
        readback.replay.close();
    }

    /** {@return the id for a new surface} */
    public int nextId() {
        surfaceIds = surfaceIds % (Painter.SCRATCH_IDS - 1) + 1;
        return surfaceIds;
    }

    /** {@return a surface, blank} */
    public DrawnSurface create(Surface surface) {
        return new DrawnSurface(holdings, surface);
    }

    /** {@return the memory that the commands since the last frame hold} */
    public long unfinishedBytes() {
        return meter.bytes();
    }

    /** {@return the texels of a plane, in rows without padding} */
    public Blob read(Plane plane) {
        endPass();
        List<Version> versions = plane.versions();
        readback.get(Wanted.of(versions));
        return DrawnSurface.compose(versions, plane.image, 1);
    }

    /** {@return the sum of some tallies} All others that wait are counted with them, which takes no more rendering. */
    public long count(List<Tally> tallies) {
        endPass();
        Set<Epoch> epochs = new HashSet<>();
        new Wanted(List.of(), tallies).passes().forEach(pass -> epochs.add(pass.epoch));
        if (!epochs.isEmpty()) {
            readback.get(new Wanted(
                    List.of(),
                    holdings.tallies().stream()
                            .filter(tally -> epochs.contains(Objects.requireNonNull(tally.pending()).epoch))
                            .toList()));
        }
        return tallies.stream().mapToLong(Tally::samples).sum();
    }

    /** Says that no query will ask for a tally. */
    public void forget(Tally tally) {
        holdings.remove(tally);
    }

    /** Puts an event in the frame. */
    public void signal(int queryId) {
        Pass pass = beginPass();
        pass.commands.add(new Query(Query.Kind.EVENT, queryId));
        queries.add(pass);
    }

    /** Lets the next commands join those that have just been presented, for a present that follows at once. */
    public void resumeFrame() {
        presented = false;
    }

    /** Makes the next command begin a pass. */
    public void endPass() {
        last = null;
    }

    /**
     * {@return the commands of a frame that shows a plane} The epoch ends at the next command, so that all swap chains
     * can present what it drew.
     *
     * @param own whether the frame is of the swap chain that the device was made with
     */
    public List<Command> present(Plane shown, boolean own) {
        List<Command> commands = endWith(shown, Surface::isBack);
        if (!own) {
            commands = renaming.withoutBackSurfaces(commands, epoch);
        }
        if (!shown.image.surface().isBack()) {
            Surface picture = Surface.backBuffer(shown.image.width(), shown.image.height());
            commands.add(Copy.whole(shown.image, picture.image(), TextureFilter.POINT));
        }
        return commands;
    }

    /** {@return the commands of a frame in which a plane takes the place of the back buffer, which nothing has used} */
    public List<Command> presentAsBack(Plane shown) {
        Surface color = shown.image.surface();
        return renaming.asBack(
                endWith(
                        shown,
                        surface -> surface.equals(color) || surface.format().isDepth()),
                color,
                epoch);
    }

    private List<Command> endWith(Plane shown, Predicate<Surface> isBack) {
        endFrame();
        presented = true;
        var showing = new Pass(epoch, ++orders);
        showing.read(shown, shown.bounds);
        List<Pass> roots = new ArrayList<>(queries);
        roots.add(showing);
        queries.clear();
        try {
            var plan = new Plan(epoch, roots);
            if (coverage.dropHiddenInputs(plan)) {
                plan = new Plan(epoch, roots);
            }
            List<DrawnSurface> fresh = plan.fresh();
            boolean isCertain = fresh.isEmpty() || feedback.isKnownToShow(fresh, epoch);
            plan = isCertain && !fresh.isEmpty() ? Feedback.repeating(plan) : plan;
            return plan.commands(loads(plan, isCertain ? null : shown.image.surface()), isBack);
        } finally {
            readback.trim();
        }
    }

    /** Returns the epoch that the next command belongs to. */
    Epoch epoch() {
        if (presented) {
            resize(epoch.width(), epoch.height());
        }
        return epoch;
    }

    Pass beginPass() {
        last = new Pass(epoch(), ++orders);
        meter.add(last);
        return last;
    }

    void beforeFrameEnds(DepthSurface moved) {
        movedDepths.add(moved);
    }

    /** Returns whether commands can still be added to a pass. */
    boolean isOpen(Pass pass) {
        return pass.equals(last);
    }

    /** Has the samples of a pass counted, and keeps it in the frame. */
    Tally tally(Pass pass, int queryId) {
        pass.tally = new Tally(pass, queryId);
        holdings.add(pass.tally);
        queries.add(pass);
        return pass.tally;
    }

    /** Returns a surface as a texture. */
    Texture carry(DrawnSurface surface, List<Version> versions) {
        readback.carry(versions);
        return surface.texture(versions);
    }

    private void endFrame() {
        movedDepths.forEach(DepthSurface::endFrame);
        movedDepths.clear();
        endPass();
    }

    /**
     * Returns the surfaces whose earlier pixels a frame has to bring, and reads those back.
     *
     * @param shown the picture in which to look for new texels, or null to bring them unseen
     */
    private Predicate<DrawnSurface> loads(Plan plan, @Nullable Surface shown) {
        if (plan.loaded.isEmpty()) {
            return _ -> true;
        }
        try {
            readback.carry(plan.texels());
            List<DrawnSurface> fresh = plan.fresh();
            if (shown != null && !shows(plan, fresh, shown)) {
                fresh.forEach(surface -> coverage.sawNothingOf(surface, epoch));
                return surface -> !fresh.contains(surface);
            }
            plan.loaded.forEach(DrawnSurface::sent);
            return _ -> true;
        } catch (RenderException e) {
            if (!plan.loaded.keySet().stream().allMatch(surface -> surface.dispensable)) {
                throw e;
            }
            return surface -> !plan.loaded.containsKey(surface);
        }
    }

    /** Draws a frame with and without the earlier pixels of some surfaces, and returns whether the pictures differ. */
    private boolean shows(Plan plan, List<DrawnSurface> surfaces, Surface shown) {
        Texture without = readback.replay.draw(
                epoch, plan.commands(surface -> !surfaces.contains(surface), Surface::isBack), shown);
        if (feedback.hasShown(surfaces)) {
            readback.replay.run(plan, List.of()); // the next frames repeat this one, and need none of its texels
        } else {
            readback.run(plan, Set.of());
        }
        boolean shows = !without.equals(readback.replay.read(shown));
        feedback.compared(surfaces, epoch, shows);
        return shows;
    }
}
