package io.github.w3cs.frame;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a frame's commands, which gathers their surfaces and checks what no command can check alone. */
final class FrameWalk {
    private final Set<Surface> surfaces = new LinkedHashSet<>();
    private @Nullable Query open;

    private FrameWalk() {}

    @SuppressWarnings("ReferenceEquality")
    static Set<Surface> surfaces(List<Command> commands, int width, int height) {
        FrameWalk walk = null; // most frames need none
        BoundSurfaces last = BoundSurfaces.NONE;
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command instanceof Draw draw && draw.state().shared.surfaces(last) == last) {
                last.checkDepthSampling(draw.state());
                continue;
            }
            BoundSurfaces bound = command.state().shared.surfaces(last);
            bound.checkDepthSampling(command.state());
            if (bound != last || !command.usesState()) {
                walk = walk == null ? new FrameWalk() : walk;
                walk.surfaces.addAll(bound.all);
                walk.visit(command);
                last = bound;
            }
        }
        return walk == null ? Set.of() : walk.finish(width, height);
    }

    private void visit(Command command) {
        if (command instanceof Copy copy) {
            surfaces.add(copy.source().surface());
            surfaces.add(copy.target().surface());
        } else if (command instanceof Load load) {
            surfaces.add(load.surface());
        } else if (command instanceof Query query && query.kind() != Query.Kind.EVENT) {
            boolean begins = query.kind() == Query.Kind.BEGIN;
            if (open == null ? !begins : begins || open.id() != query.id()) {
                throw new IllegalArgumentException(query + " cannot follow " + (open == null ? "no BEGIN" : open));
            }
            open = begins ? query : null;
        }
    }

    private Set<Surface> finish(int width, int height) {
        if (open != null) {
            throw new IllegalArgumentException(open + " has no END in its frame");
        }
        for (Surface surface : surfaces) {
            if (surface.isBack() && (surface.width() != width || surface.height() != height)) {
                throw new IllegalArgumentException(surface + " is not of the frame's size, " + width + "x" + height);
            }
        }
        return surfaces;
    }
}
