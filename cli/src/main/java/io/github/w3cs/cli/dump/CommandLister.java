package io.github.w3cs.cli.dump;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import io.github.w3cs.inspect.describe.Commands;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists what a frame decodes to, which is the same in every protocol version. */
public final class CommandLister {
    private CommandLister() {}

    /** Prints a line for each command, numbered from 1. */
    public static void list(Frame frame, Listing listing) {
        int number = 0;
        for (Command command : frame.commands()) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("number", ++number);
            fields.putAll(Commands.arguments(command));
            for (int stage = 0; stage < State.SAMPLERS && command instanceof Draw; stage++) {
                Texture texture = command.state().texture(stage);
                Surface surface = command.state().surface(stage);
                if (surface != null) {
                    fields.put("surface" + stage, surface.toString());
                } else if (texture != null) {
                    fields.put(
                            "texture" + stage,
                            texture.width() + "x" + texture.height() + ":"
                                    + texture.format().d3dName());
                }
            }
            Targets targets = command.state().targets();
            if (targets != null) {
                fields.put("targets", targets.images().toString());
            }
            listing.print("command", Commands.kind(command), fields);
        }
    }
}
