package io.github.w3cs.inspect.describe;

import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import java.util.List;
import java.util.function.Function;

/**
 * A piece of device state under Direct3D's name, which can be read from any state.
 *
 * @param group where it belongs, such as {@code Stage 0}
 * @param name such as {@code D3DTSS_COLOROP}
 * @param reader gives its value in words, or Direct3D's default where it was never set
 */
public record StateItem(String group, String name, Function<State, String> reader) {
    /** {@return the value in a state} */
    public String in(State state) {
        return reader.apply(state);
    }

    /** {@return the name, with the group where the name alone would not say which is meant} */
    public String fullName() {
        boolean speaksForItself = List.of("Render states", "Transforms", "Targets", "Shaders", "Clip planes")
                .contains(group);
        return speaksForItself ? name : group + " " + name;
    }

    /** {@return the items that matter to a command of a frame, with all that are set in its state or in another} */
    public static List<StateItem> of(Frame frame, Command command, State other) {
        var items = new StateItems(frame, List.of(command.state(), other));
        return command instanceof Draw ? items.all() : command instanceof Clear ? items.area() : List.of();
    }
}
