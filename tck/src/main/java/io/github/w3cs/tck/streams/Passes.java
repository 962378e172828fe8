package io.github.w3cs.tck.streams;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateBuilder;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import java.util.ArrayList;
import java.util.List;

/** Puts the frames of a movie through surfaces. One of those keeps its content, which changes with every frame. */
public final class Passes {
    private final Dice dice;
    private final Surface kept;
    private final Texels content;
    private final StateBuilder state = State.builder();

    public Passes(Dice dice) {
        this.dice = dice;
        kept = Surfaces.any(dice, 3);
        content = Surfaces.content(dice, 9, kept);
    }

    public Frame of(Frame plain) {
        content.update();
        List<Command> commands = new ArrayList<>(List.of(new Load(kept, content.texture())));
        Targets targets = Surfaces.targets(dice);
        for (Command command : plain.commands()) {
            state.load(command.state()).targets(dice.oneIn(3) ? null : targets);
            state.surface(dice.among(0, 1, State.STAGES - 1), kept.isSampleable() && dice.flip() ? kept : null);
            Command passed = command instanceof Clear clear
                    ? new Clear(
                            state.build(),
                            clear.flags(),
                            clear.color(),
                            clear.depth(),
                            clear.stencil(),
                            clear.rectangles())
                    : ((Draw) command).withState(state.build());
            int id = dice.word();
            commands.addAll(
                    switch (dice.below(8)) {
                        case 1 -> List.of(passed, Surfaces.copy(dice));
                        case 2 -> List.of(new Query(Query.Kind.BEGIN, id), passed, new Query(Query.Kind.END, id));
                        case 3 -> List.of(passed, new Query(Query.Kind.EVENT, id));
                        case 4 -> List.of(passed, new Load(kept, content.texture()));
                        default -> List.of(passed);
                    });
        }
        return plain.withCommands(commands);
    }
}
