package io.github.w3cs.cli.dump;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lists what a frame decodes to, which is the same in every protocol version. */
public final class CommandLister {
    private CommandLister() {}

    /** Prints a line for each command. */
    public static void list(Frame frame, Listing listing) {
        int index = 0;
        for (Command command : frame.commands()) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("index", index++);
            switch (command) {
                case Draw draw -> describe(draw, fields);
                case Clear clear -> describe(clear, fields);
                case Copy copy -> {
                    fields.put("source", copy.source().toString());
                    fields.put("from", copy.from().toString());
                    fields.put("target", copy.target().toString());
                    fields.put("to", copy.to().toString());
                    fields.put("filter", copy.filter().d3dName());
                }
                case Load load -> fields.put("surface", load.surface().toString());
                case Query query -> {
                    fields.put("kind", query.kind().d3dName());
                    fields.put("id", Integer.toUnsignedLong(query.id()));
                }
                default -> fields.put("call", command.toString());
            }
            Targets targets = command.state().targets();
            if (targets != null) {
                fields.put("targets", targets.images().toString());
            }
            listing.print("command", command.getClass().getSimpleName(), fields);
        }
    }

    private static void describe(Clear clear, Map<String, Object> fields) {
        fields.put("flags", ValueType.BITS.format(clear.flags()));
        fields.put("color", ValueType.BITS.format(clear.color()));
        fields.put("depth", Float.toString(clear.depth()));
        fields.put("stencil", Integer.toUnsignedLong(clear.stencil()));
        if (!clear.rectangles().isEmpty()) {
            fields.put("rectangles", clear.rectangles().toString());
        }
    }

    private static void describe(Draw draw, Map<String, Object> fields) {
        fields.put("primitive", draw.primitive().d3dName());
        fields.put("primitiveCount", draw.primitiveCount());
        fields.put("vertices", draw.vertexCount());
        fields.put("indexed", draw.indices() != null);
        if (draw.layout().isDeclared()) {
            fields.put("elements", draw.layout().elements().toString());
        } else {
            fields.put("fvf", Fvf.describe(draw.layout().fvf()));
        }
        fields.put("stride", draw.layout().stride());
        for (int stage = 0; stage < State.SAMPLERS; stage++) {
            Texture texture = draw.state().texture(stage);
            Surface surface = draw.state().surface(stage);
            if (surface != null) {
                fields.put("surface" + stage, surface.toString());
            } else if (texture != null) {
                fields.put(
                        "texture" + stage,
                        texture.width() + "x" + texture.height() + ":"
                                + texture.format().d3dName());
            }
        }
    }
}
