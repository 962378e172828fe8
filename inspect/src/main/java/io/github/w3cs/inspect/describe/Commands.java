package io.github.w3cs.inspect.describe;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.ValueType;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.frame.Texture;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Commands in words. */
public final class Commands {
    private Commands() {}

    /** {@return what sort of command it is, such as {@code Draw}} */
    public static String kind(Command command) {
        return switch (command) { // a browser's build has no class names
            case Draw _ -> "Draw";
            case Clear _ -> "Clear";
            case Copy _ -> "Copy";
            case Load _ -> "Load";
            case Query _ -> "Query";
            default -> "Call";
        };
    }

    /** {@return the least that tells a command from its neighbours} */
    public static String summary(Command command) {
        return switch (command) {
            case Draw draw ->
                switch (Instancing.of(draw.state())) {
                    case NONE -> primitives(draw) + bindings(draw.state());
                    case DATA -> "data of " + draw.vertexCount() + " instances";
                    case MESH -> primitives(draw) + " for each instance" + bindings(draw.state());
                };
            case Clear clear -> cleared(clear);
            case Copy copy -> "from " + copy.source();
            case Load load -> Textures.name(load.texture());
            case Query query -> query.kind().d3dName() + " " + Integer.toUnsignedString(query.id());
            default -> command.toString();
        };
    }

    /** {@return such as {@code 12 triangles}} */
    public static String primitives(Draw draw) {
        String noun = List.of("point", "line", "triangle").get(draw.primitive().corners() - 1);
        return draw.primitiveCount() + " " + noun + (draw.primitiveCount() == 1 ? "" : "s");
    }

    private static String bindings(State state) {
        StringBuilder text = new StringBuilder();
        for (int sampler = 0; sampler < State.SAMPLERS; sampler++) {
            Surface surface = state.surface(sampler);
            Texture texture = state.texture(sampler);
            if (surface != null) {
                text.append(", surface ").append(Integer.toUnsignedString(surface.id()));
            } else if (texture != null) {
                text.append(", ").append(Textures.name(texture));
            }
        }
        return text.append(state.vertexShader() != null || state.pixelShader() != null ? ", shaders" : "")
                .append(state.isOn(RenderState.ALPHABLENDENABLE) ? ", blended" : "")
                .toString();
    }

    private static String cleared(Clear clear) {
        List<String> parts = new ArrayList<>();
        if ((clear.flags() & Clear.TARGET) != 0) {
            parts.add("colour " + hex(clear.color()));
        }
        if ((clear.flags() & Clear.ZBUFFER) != 0) {
            parts.add("depth " + clear.depth());
        }
        if ((clear.flags() & Clear.STENCIL) != 0) {
            parts.add("stencil " + Integer.toUnsignedString(clear.stencil()));
        }
        return String.join(", ", parts);
    }

    /** {@return a word as eight hexadecimal digits, such as a colour as AARRGGBB} */
    public static String hex(int word) {
        String digits = Integer.toHexString(word).toUpperCase(Locale.ROOT);
        return "00000000".substring(digits.length()) + digits;
    }

    /** {@return a command's own arguments by name, without its state} */
    public static Map<String, Object> arguments(Command command) {
        Map<String, Object> fields = new LinkedHashMap<>();
        switch (command) {
            case Draw draw -> {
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
            }
            case Clear clear -> {
                fields.put("flags", ValueType.BITS.format(clear.flags()));
                fields.put("color", ValueType.BITS.format(clear.color()));
                fields.put("depth", Float.toString(clear.depth()));
                fields.put("stencil", Integer.toUnsignedLong(clear.stencil()));
                if (!clear.rectangles().isEmpty()) {
                    fields.put("rectangles", clear.rectangles().toString());
                }
            }
            case Copy copy -> {
                fields.put("source", copy.source().toString());
                fields.put("from", copy.from().toString());
                fields.put("target", copy.target().toString());
                fields.put("to", copy.to().toString());
                fields.put("filter", copy.filter().d3dName());
            }
            case Load load -> {
                fields.put("surface", load.surface().toString());
                fields.put("texture", Textures.fingerprint(load.texture()));
            }
            case Query query -> {
                fields.put("kind", query.kind().d3dName());
                fields.put("id", Integer.toUnsignedLong(query.id()));
            }
            default -> fields.put("call", command.toString());
        }
        return fields;
    }

    /** {@return the images that a command of a frame writes, colour first} */
    public static List<SurfaceImage> written(Frame frame, Command command) {
        return switch (command) {
            case Copy copy -> List.of(copy.target());
            case Load load -> load.surface().images();
            default ->
                command.usesState()
                        ? command.state().targets(frame.width(), frame.height()).images()
                        : List.of();
        };
    }

    /** {@return the back buffer, its depth, and then every image that a frame writes, in order of first use} */
    public static List<SurfaceImage> images(Frame frame) {
        Set<SurfaceImage> images =
                new LinkedHashSet<>(Targets.back(frame.width(), frame.height()).images());
        for (Command command : frame.commands()) {
            if (!command.usesState() || command.state().targets() != null) {
                images.addAll(written(frame, command));
            }
        }
        return List.copyOf(images);
    }
}
