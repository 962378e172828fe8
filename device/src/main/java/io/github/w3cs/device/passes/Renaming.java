package io.github.w3cs.device.passes;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** In the frames of another swap chain, the device's own back buffer and its depth are surfaces like any other. */
final class Renaming {
    private Renaming() {}

    static List<Command> withoutBackSurfaces(List<Command> commands, Epoch epoch) {
        StateBuilder builder = State.builder();
        UnaryOperator<State> renamed = state -> {
            Targets targets = state.targets(epoch.width(), epoch.height());
            SurfaceImage depth = targets.depth();
            return builder.load(state)
                    .targets(new Targets(
                            targets.colors().stream().map(Renaming::rename).toList(),
                            depth == null ? null : rename(depth)))
                    .build();
        };
        List<Command> result = new ArrayList<>();
        for (Command command : commands) {
            result.add(
                    switch (command) {
                        case Draw draw -> draw.withState(renamed.apply(draw.state()));
                        case Clear c ->
                            new Clear(
                                    renamed.apply(c.state()),
                                    c.flags(),
                                    c.color(),
                                    c.depth(),
                                    c.stencil(),
                                    c.rectangles());
                        case Copy c -> new Copy(rename(c.source()), c.from(), rename(c.target()), c.to(), c.filter());
                        case Load load ->
                            new Load(rename(load.surface().image()).surface(), load.texture());
                        case Query query -> query;
                    });
        }
        return result;
    }

    private static SurfaceImage rename(SurfaceImage image) {
        Surface surface = image.surface();
        return surface.isBack()
                ? new Surface(Painter.RENAMED_BACK, surface.format(), surface.width(), surface.height()).image()
                : image;
    }
}
