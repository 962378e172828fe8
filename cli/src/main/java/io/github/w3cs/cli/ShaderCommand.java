package io.github.w3cs.cli;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.cli.support.Failure;
import io.github.w3cs.cli.support.Input;
import io.github.w3cs.cli.support.Output;
import io.github.w3cs.cli.support.ReportOptions;
import io.github.w3cs.cli.support.Status;
import io.github.w3cs.cli.support.Terminal;
import io.github.w3cs.cli.support.Verb;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.Renderers;
import io.github.w3cs.render.bytecode.Assembler;
import io.github.w3cs.render.gl.glsl.Glsl;
import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.probe.ShaderProbe;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.ShaderException;
import io.github.w3cs.render.webgpu.Wgsl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check, print or assemble shaders of Shader Models 1 to 3.",
        footer =
                "%nA file is bare bytecode, or assembly text. GLSL and WGSL are printed for a draw in which the other stage"
                        + " supplies every input or uses every output, and each sampler has a texture of the declared shape.")
final class ShaderCommand extends Verb {
    /** A byte order mark, or two characters of ASCII in either order. The assembler then says what is wrong. */
    private static final Pattern UTF_16 =
            Pattern.compile("\\xFF\\xFE|\\xFE\\xFF|(?:[\\t-~]\\x00){2}|(?:\\x00[\\t-~]){2}");

    private static final List<String> COMPILERS = List.of("software", "gl");

    enum Action {
        CHECK,
        DISASM,
        GLSL,
        WGSL,
        ASM
    }

    @Parameters(
            index = "0",
            paramLabel = "check|disasm|glsl|wgsl|asm",
            description =
                    "check validates each file and compiles it for the executors; asm writes bytecode; the others print.")
    Action action = Action.CHECK;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FILE", description = "A shader, or - for standard input.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--renderer",
            paramLabel = "NAME",
            description = "An executor to check with; may be repeated. By default software, and gl if it can run here.")
    List<String> renderers = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Where asm writes, or - for standard output.")
    @Nullable
    Path output;

    @Mixin
    ReportOptions report = new ReportOptions();

    @Override
    public Status run(Terminal terminal) throws IOException {
        if ((action == Action.ASM) != (output != null) || (output != null && files.size() > 1)) {
            throw Failure.usage("asm takes one file and -o OUT, and nothing else takes -o");
        } else if (action == Action.CHECK) {
            return check(terminal);
        }
        for (Path file : files) {
            try {
                Blob bytes = read(terminal, file);
                if (output != null) {
                    write(terminal, bytes, output, file);
                } else {
                    ((files.size() > 1 ? "// " + Terminal.safe(Input.name(file)) + "\n" : "") + text(bytes))
                            .lines()
                            .forEach(terminal::print);
                }
            } catch (ShaderException | RenderException e) {
                throw Failure.of(Input.name(file) + ": " + e.getMessage());
            }
        }
        return Status.OK;
    }

    private static void write(Terminal terminal, Blob bytes, Path to, Path source) throws IOException {
        Bytecode.parse(bytes);
        try (Output out = Output.open(terminal, to, source)) {
            out.stream().write(bytes.backingArray());
            out.commit();
        }
    }

    private String text(Blob bytes) {
        Bytecode shader = Bytecode.parse(bytes);
        if (action == Action.DISASM) {
            return shader.disassemble();
        }
        GpuProgram program = GpuProgram.of(ShaderProbe.pipeline(bytes));
        if (action == Action.WGSL) {
            return new Wgsl(program).module();
        }
        return shader.profile().isVertex() ? new Glsl(program).vertex() : new Glsl(program).pixel();
    }

    /** Every version token ends in the byte 0xFF, which UTF-8 never has; what is neither is refused as bytecode. */
    private static Blob read(Terminal terminal, Path file) throws IOException {
        try (InputStream in = Input.open(terminal, file)) {
            byte[] bytes = in.readNBytes(Bytecode.MAX_BYTES + 1);
            String text = new String(bytes, StandardCharsets.UTF_8);
            boolean binary = bytes.length == 0
                    || bytes.length > Bytecode.MAX_BYTES
                    || text.contains("\0")
                    || text.substring(0, Math.min(Integer.BYTES, text.length())).contains("\uFFFD");
            return binary
                            && !UTF_16.matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                                    .lookingAt()
                    ? Blob.adopt(bytes)
                    : Assembler.assemble(text);
        }
    }

    private Status check(Terminal terminal) {
        Map<String, Renderer> open = new LinkedHashMap<>();
        try {
            openRenderers(terminal, open);
            List<JsonObject> results =
                    files.stream().map(file -> check(terminal, file, open)).toList();
            long failed = results.stream().filter(result -> result.has("error")).count();
            long passed = results.size() - failed;
            report.print(
                    terminal,
                    Map.of(
                            "passed",
                            passed,
                            "failed",
                            failed,
                            "renderers",
                            List.copyOf(open.keySet()),
                            "shaders",
                            results),
                    () -> terminal.printf(
                            "%d of %d shaders passed, compiled for %s",
                            passed, results.size(), String.join(" and ", open.keySet())));
            return Status.of(failed == 0);
        } finally {
            open.values().forEach(Renderer::close);
        }
    }

    private void openRenderers(Terminal terminal, Map<String, Renderer> open) {
        for (String name : renderers.isEmpty() ? COMPILERS : renderers) {
            try {
                open.computeIfAbsent(name, _ -> Renderers.open(name, 1, 1));
            } catch (RenderException e) {
                if (!renderers.isEmpty() || open.isEmpty()) {
                    throw Failure.of(String.valueOf(e.getMessage()));
                }
                terminal.warn("not compiling for " + name + ": " + e.getMessage());
            }
        }
    }

    private JsonObject check(Terminal terminal, Path file, Map<String, Renderer> open) {
        var result = new JsonObject(Map.of("file", Input.name(file)));
        String place = "";
        try {
            Blob bytes = read(terminal, file);
            Bytecode shader = Bytecode.parse(bytes);
            result.putAll(Map.of(
                    "profile",
                    shader.profile().toString(),
                    "instructions",
                    shader.statements().size()));
            var frame = new Frame(1, 1, 1, List.of(ShaderProbe.draw(bytes)));
            for (Map.Entry<String, Renderer> renderer : open.entrySet()) {
                place = renderer.getKey() + ": ";
                renderer.getValue().render(frame);
            }
        } catch (ShaderException | RenderException | Failure e) {
            result.put("error", place + e.getMessage());
        } catch (IOException e) {
            result.put("error", Failure.describe(e));
        }
        if (!report.isJson()) {
            terminal.print(Input.name(file) + ": "
                    + (result.has("error")
                            ? "FAILED, " + result.get("error")
                            : "ok, " + result.get("profile") + ", " + result.get("instructions") + " instructions"));
        }
        return result;
    }
}
