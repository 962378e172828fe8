package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What has to run for some passes of one epoch: those that they depend on, after what all read of earlier epochs. */
final class Plan {
    final Epoch epoch;

    /** Whether it leaves out all colour, and so is good only for counts. */
    final boolean colorless;
    /** In order. */
    final List<Pass> passes;

    final Set<Version> inputs = new LinkedHashSet<>();

    /** The inputs that come as texels, by surface. */
    final Map<DrawnSurface, List<Version>> loaded = new LinkedHashMap<>();

    private final List<Version> remade = new ArrayList<>();

    Plan(Epoch epoch, Collection<Pass> roots) {
        this(epoch, roots, false, epoch.number());
    }

    /** Returns a plan with the passes that it depends on of all epochs after one, in place of what they left. */
    static Plan since(long epoch, Plan plan) {
        return new Plan(plan.epoch, plan.passes, false, epoch);
    }

    /** Returns what has to run to count the samples of some passes, which is usually just depth and stencil. */
    static Plan forCounts(Epoch epoch, Collection<Pass> roots) {
        var plan = new Plan(epoch, roots, true, epoch.number());
        return plan.passes.stream().anyMatch(pass -> pass.countsByColor) ? new Plan(epoch, roots) : plan;
    }

    private Plan(Epoch epoch, Collection<Pass> roots, boolean colorless, long repeatedAfter) {
        this.epoch = epoch;
        this.colorless = colorless;
        Set<Pass> needed = new HashSet<>();
        for (Deque<Pass> open = new ArrayDeque<>(roots); !open.isEmpty(); ) {
            Pass pass = open.pop();
            if (needed.add(pass)) {
                open.addAll(colorless ? pass.depthSources : pass.sources);
                for (Version input : pass.inputs) {
                    if (input.epoch.number() > repeatedAfter) {
                        open.add(Objects.requireNonNull(input.pass()));
                    }
                }
            }
        }
        passes = new ArrayList<>(needed);
        passes.sort(Comparator.comparingLong(pass -> pass.order));
        for (Pass pass : passes) {
            inputs.addAll(pass.inputs);
        }
        inputs.removeIf(
                input -> input.epoch.number() > repeatedAfter || (colorless && input.plane.aspect == Clear.TARGET));
        if (!inputs.isEmpty()) {
            sortInputs();
        }
    }

    /** A load writes a whole surface and so comes first. Hence a plane is either all recipes or all texels. */
    private void sortInputs() {
        Set<Plane> drawn = new HashSet<>();
        inputs.stream().filter(input -> input.recipe == null).forEach(input -> drawn.add(input.plane));
        for (Version input : inputs) {
            if (drawn.contains(input.plane)) {
                loaded.computeIfAbsent(input.plane.surface, _ -> new ArrayList<>())
                        .add(input);
            } else {
                remade.add(input);
            }
        }
        remade.sort(Comparator.comparingLong(input -> input.order));
    }

    /** Returns the surfaces that it loads with other texels than a frame last did. */
    List<DrawnSurface> fresh() {
        return loaded.entrySet().stream()
                .filter(load -> !load.getKey().wasSent(load.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the inputs that have to be read back first. */
    List<Version> texels() {
        return loaded.values().stream().flatMap(List::stream).toList();
    }

    /** Returns the commands that come before the passes, with the loads of some surfaces. The others stay blank. */
    List<Command> preamble(Predicate<DrawnSurface> loads, Predicate<Surface> isBack) {
        List<Command> commands = new ArrayList<>();
        // In a frame that names no surface, the back buffer starts as the last frame left it.
        int unset = 0;
        for (Version input : inputs) {
            DrawnSurface surface = input.plane.surface;
            if (isBack.test(surface.surface) && (input.isBlank() || !loads.test(surface))) {
                unset |= input.plane.aspect;
            }
        }
        if (unset != 0) {
            commands.add(new Clear(State.DEFAULT, unset, Blits.OPAQUE_BLACK, 1, 0));
        }
        loaded.forEach((surface, versions) -> {
            if (loads.test(surface)) {
                commands.add(new Load(surface.surface, surface.texture(versions)));
            }
        });
        remade.forEach(
                input -> commands.addAll(Objects.requireNonNull(input.recipe).get()));
        return commands;
    }

    /** Returns all the commands, for a frame. */
    List<Command> commands(Predicate<DrawnSurface> loads, Predicate<Surface> isBack) {
        List<Command> commands = inputs.isEmpty() ? new ArrayList<>() : preamble(loads, isBack);
        for (Pass pass : passes) {
            add(pass, pass.tally == null || !pass.epoch.equals(epoch) ? null : pass.tally.queryId, commands);
        }
        return commands;
    }

    /** Adds the commands of a pass, within a query if there is one. */
    void add(Pass pass, @Nullable Integer queryId, List<Command> commands) {
        if (queryId != null) {
            commands.add(new Query(Query.Kind.BEGIN, queryId));
        }
        commands.addAll(colorless ? pass.withoutColor() : pass.commands);
        if (queryId != null) {
            commands.add(new Query(Query.Kind.END, queryId));
        }
    }
}
