package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.d3d.SurfaceFormat;
import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Copy;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Layers;
import io.github.w3cs.frame.Load;
import io.github.w3cs.frame.Query;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.frame.Surface;
import io.github.w3cs.frame.SurfaceImage;
import io.github.w3cs.frame.Targets;
import io.github.w3cs.render.QueryResult;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Profile;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what the frames that a renderer draws make use of, and writes that as its column of a Markdown table. */
final class SupportMatrix {
    private static final String HEAD = """
            # Support matrix

            Generated from passing runs of the renderer suite; [shaders](shaders.md) gives the command.

            - **verified**: cases of the suite use it, in every profile that has it, and the executor draws them right.
            - **partial**: that holds for some of its profiles only.
            - **absent**: the executor refuses it, or no case sets it. A state that no case sets may have no effect.

            """;

    private static final String TARGET = "as a target";
    private static final String BLENDED = "blended into";
    private static final String MULTISAMPLED = "multisampled";

    private enum Use {
        CUBE_FACES("Cube faces as targets"),
        LEVELS("Mip levels as targets"),
        SEVERAL_TARGETS("Several targets at once"),
        FILL("`ColorFill`"),
        STRETCH("`StretchRect` of colour"),
        DEPTH_COPY("`StretchRect` of depth"),
        RESOLVE("Multisample resolve"),
        MIPS("Generated mips of a target"),
        LOAD("Content from an earlier frame"),
        COLOR_READBACK("Readback of colour"),
        DEPTH_READBACK("Readback of depth and stencil"),
        MULTISAMPLED_DEPTH("Readback of multisampled depth"),
        PARTS("A frame in parts"),
        EVENTS("Event queries"),
        OCCLUSION("Occlusion queries: whether any sample passed"),
        SAMPLE_COUNTS("Occlusion queries: how many");

        final String title;

        Use(String title) {
            this.title = title;
        }
    }

    private final Set<Object> drawn = ConcurrentHashMap.newKeySet();

    /** {@return the renderer, with every frame that it takes noted} */
    Renderer watch(Renderer renderer) {
        InvocationHandler noting = (proxy, method, arguments) -> {
            try {
                Object result = method.invoke(renderer, arguments);
                noteCall(method.getName(), arguments == null ? null : arguments[0], result);
                return result;
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        };
        return (Renderer)
                Proxy.newProxyInstance(Renderer.class.getClassLoader(), new Class<?>[] {Renderer.class}, noting);
    }

    private void noteCall(String method, @Nullable Object argument, @Nullable Object result) {
        if (argument instanceof Frame frame) {
            frame.commands().forEach(this::note);
            noteIf(method.equals("resume"), Use.PARTS);
        } else if (argument instanceof Surface read) {
            drawn.add(
                    !read.format().isDepth()
                            ? Use.COLOR_READBACK
                            : read.samples() == 1 ? Use.DEPTH_READBACK : Use.MULTISAMPLED_DEPTH);
        } else if (result instanceof List<?> results) {
            for (Object each : results) {
                if (each instanceof QueryResult report) {
                    drawn.add(report.query().kind() == Query.Kind.EVENT ? Use.EVENTS : Use.OCCLUSION);
                    noteIf(report.samples() > 1, Use.SAMPLE_COUNTS);
                }
            }
        }
    }

    private void note(Command command) {
        Targets targets = command.state().targets();
        switch (command) {
            case Draw draw -> note(draw);
            case Clear clear -> noteIf(targets != null && !clear.rectangles().isEmpty(), Use.FILL);
            case Copy copy -> {
                Surface source = copy.source().surface();
                drawn.add(
                        source.format().isDepth()
                                ? Use.DEPTH_COPY
                                : source.samples() > 1
                                        ? Use.RESOLVE
                                        : source.equals(copy.target().surface()) ? Use.MIPS : Use.STRETCH);
            }
            case Load load -> drawn.add(Use.LOAD);
            default -> {} // a query counts once it has been reported on
        }
    }

    private void note(Targets targets, boolean blended) {
        noteIf(targets.colors().size() > 1, Use.SEVERAL_TARGETS);
        for (SurfaceImage image : targets.images()) {
            SurfaceFormat format = image.surface().format();
            drawn.add(List.of(format, targets.samples() > 1 ? MULTISAMPLED : TARGET));
            noteIf(blended, List.of(format, BLENDED));
            noteIf(image.face() > 0, Use.CUBE_FACES);
            noteIf(image.level() > 0, Use.LEVELS);
        }
    }

    private void noteIf(boolean used, Object subject) {
        if (used) {
            drawn.add(subject);
        }
    }

    private void note(Draw draw) {
        State state = draw.state();
        Optional.ofNullable(state.targets())
                .ifPresent(targets -> note(targets, state.isOn(RenderState.ALPHABLENDENABLE)));
        note(state.table(StateKind.RENDER), RenderState.values());
        note(state.table(StateKind.STAGE), StageState.values());
        note(state.table(StateKind.SAMPLER), SamplerState.values());
        draw.layout().elements().forEach(element -> drawn.add(element.type()));
        for (int sampler = 0; sampler < state.boundStages(); sampler++) {
            Optional.ofNullable(state.texture(sampler))
                    .ifPresent(texture -> drawn.addAll(
                            List.of(texture.format(), texture.layers().shape())));
        }
        Stream.of(state.vertexShader(), state.pixelShader())
                .flatMap(Stream::ofNullable)
                .map(Bytecode::parse)
                .forEach(shader ->
                        shader.statements().forEach(each -> drawn.add(List.of(each.op(), shader.profile()))));
    }

    private void note(StateTable table, D3dValue[] states) {
        for (int entry = 0; entry < table.size(); entry++) {
            Optional.ofNullable(D3dValue.find(states, table.kind().id(table.slot(entry))))
                    .ifPresent(drawn::add);
        }
    }

    private Map<String, String> column() {
        Map<String, String> column = new LinkedHashMap<>();
        for (Op op : Op.ALL) {
            List<Profile> profiles =
                    Stream.of(Profile.values()).filter(op::isIn).toList();
            long count = profiles.stream()
                    .filter(profile -> drawn.contains(List.of(op, profile)))
                    .count();
            String name = "`" + op.mnemonic() + (op.compares() ? "_comp" : "") + "` in "
                    + profiles.stream().map(Profile::toString).collect(Collectors.joining(" "));
            column.put(name, count == profiles.size() ? "verified" : count > 0 ? "partial" : "absent");
        }
        for (Use use : Use.values()) {
            column.put(use.title, status(use));
        }
        for (String way : List.of(TARGET, BLENDED, MULTISAMPLED)) {
            Stream.of(SurfaceFormat.values())
                    .filter(format -> !format.isDepth() || !way.equals(BLENDED))
                    .forEach(format -> column.put("`" + format.d3dName() + "` " + way, status(List.of(format, way))));
        }
        Stream.<D3dValue[]>of(
                        Layers.Shape.values(),
                        TextureFormat.values(),
                        DeclType.values(),
                        RenderState.values(),
                        StageState.values(),
                        SamplerState.values())
                .flatMap(Stream::of)
                .forEach(value -> column.put("`" + value.d3dName() + "`", status(value)));
        return column;
    }

    private String status(Object subject) {
        return drawn.contains(subject) ? "verified" : "absent";
    }

    /** Adds or replaces the column of an executor, and keeps the others. */
    void write(String executor, Path page) throws IOException {
        List<String[]> rows = (Files.exists(page) ? Files.readAllLines(page) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("| "))
                        .map(line -> line.substring(2, line.length() - 2).split(" \\| ", -1))
                        .toList();
        Map<String, Map<String, String>> columns = new TreeMap<>();
        for (String[] row : rows) {
            for (int i = 1; i < row.length; i++) {
                columns.computeIfAbsent(rows.getFirst()[i], name -> new HashMap<>())
                        .put(row[0], row[i]);
            }
        }
        columns.put(executor, column());
        var text = new StringBuilder(HEAD);
        text.append(line("Subject", columns.keySet().stream()))
                .append("|---".repeat(columns.size() + 1))
                .append("|\n");
        for (String subject : column().keySet()) {
            text.append(line(subject, columns.values().stream().map(each -> each.getOrDefault(subject, "absent"))));
        }
        Files.writeString(page, text);
    }

    private static String line(String first, Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
    }
}
