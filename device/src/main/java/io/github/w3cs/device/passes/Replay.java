package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.render.Feature;
import io.github.w3cs.render.QueryResult;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import io.github.w3cs.render.Renderers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs passes on a renderer of its own, which it opens when it is first needed. */
final class Replay {
    private final Set<Pass> done = new HashSet<>();
    private final Set<Version> inputs = new HashSet<>();
    private final Map<SurfaceImage, Pass> lastWriters = new HashMap<>();
    private Supplier<RendererProvider> provider = () -> Renderers.provider("software");
    private @Nullable Renderer renderer;

    /** The epoch that the renderer's surfaces are in, as far as the passes that are done go. */
    private Epoch epoch = Epoch.BEFORE_ALL;

    private boolean borrowed;
    private boolean colorless;
    private long lastOrder;
    private int queryResults;

    void use(RendererProvider next) {
        close();
        provider = () -> next;
    }

    /** Takes a renderer that others draw with too, and close. */
    void borrow(Renderer shared) {
        close();
        renderer = shared;
        borrowed = true;
    }

    /** Runs a plan whose inputs have been read back, and reads back some versions that its passes write. */
    void run(Plan plan, Collection<Version> wanted) {
        boolean goesOn = canGoOn(plan, wanted);
        Renderer target = open(plan.epoch);
        List<Command> commands = new ArrayList<>();
        if (!goesOn) {
            restart(target);
            commands.addAll(plan.preamble(_ -> true, Surface::isBack));
            inputs.addAll(plan.inputs);
        }
        epoch = Epoch.BEFORE_ALL; // in case of a failure
        List<Tally> counted = new ArrayList<>();
        List<Version> unread = new ArrayList<>(wanted);
        for (Pass pass : plan.passes) {
            if (done.add(pass)) {
                Predicate<Version> endangered =
                        version -> version.order < pass.order && pass.written.contains(version.plane.image);
                if (unread.stream().anyMatch(endangered)) {
                    flush(target, commands);
                    read(target, unread.stream().filter(endangered).toList());
                    unread.removeIf(endangered);
                }
                Tally tally = pass.tally == null || pass.tally.pending() == null ? null : pass.tally;
                plan.add(pass, tally == null ? null : tally.queryId, commands);
                if (tally != null) {
                    counted.add(tally);
                }
                pass.written.forEach(image -> lastWriters.put(image, pass));
                lastOrder = pass.order;
            }
        }
        flush(target, commands);
        read(target, unread);
        count(target, counted);
        epoch = plan.epoch;
        colorless = plan.colorless;
    }

    /** Returns whether it has drawn some of an epoch in colour, so that more of that is best drawn in colour too. */
    boolean hasColorOf(Epoch other) {
        return epoch.equals(other) && !colorless;
    }

    /** Returns a colour surface as some commands leave it. */
    Texture draw(Epoch size, List<Command> commands, Surface surface) {
        Renderer target = open(size);
        restart(target);
        flush(target, new ArrayList<>(commands));
        return target.read(surface);
    }

    /** Returns a surface as the last run left it. */
    Texture read(Surface surface) {
        return Objects.requireNonNull(renderer).read(surface);
    }

    void close() {
        if (renderer != null && !borrowed) {
            renderer.close();
        }
        renderer = null;
        borrowed = false;
        forget();
    }

    /** Returns whether the rest of a plan can follow what is done, so that many reads in a frame draw it only once. */
    private boolean canGoOn(Plan plan, Collection<Version> wanted) {
        return !borrowed
                && plan.epoch.equals(epoch)
                && plan.colorless == colorless
                && plan.inputs.stream().allMatch(input -> input.isBlank() || inputs.contains(input))
                && plan.passes.stream().allMatch(pass -> pass.order > lastOrder || done.contains(pass))
                && wanted.stream().allMatch(version -> {
                    Pass last = lastWriters.get(version.plane.image);
                    return last == null || last.order <= version.order;
                });
    }

    private Renderer open(Epoch size) {
        if (renderer == null || renderer.width() != size.width() || renderer.height() != size.height()) {
            close();
            renderer = provider.get().open(size.width(), size.height());
        }
        return renderer;
    }

    private void restart(Renderer target) {
        forget();
        target.reset();
    }

    private void forget() {
        epoch = Epoch.BEFORE_ALL;
        done.clear();
        inputs.clear();
        lastWriters.clear();
        queryResults = 0;
    }

    private static void flush(Renderer target, List<Command> commands) {
        target.resume(new Frame(0, target.width(), target.height(), commands));
        commands.clear();
    }

    private static void read(Renderer target, List<Version> versions) {
        Map<Surface, Texture> surfaces = new HashMap<>();
        versions.forEach(
                version -> version.keep(surfaces.computeIfAbsent(version.plane.image.surface(), target::read)));
    }

    private void count(Renderer target, List<Tally> tallies) {
        if (!tallies.isEmpty()) {
            target.capabilities().require(Feature.EXACT_OCCLUSION);
            List<QueryResult> results = target.queryResults();
            tallies.forEach(tally -> tally.keep(results.get(queryResults++).samples()));
        }
    }
}
