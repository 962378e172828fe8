package io.github.w3cs.render.webgpu;

import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.gpu.plan.ShaderPrinter;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Semantic;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a program as one WGSL module. Group 0 has the uniforms, and group 1 a texture and a sampler for each unit. */
public final class Wgsl extends ShaderPrinter {
    /** Prepares a program. */
    public Wgsl(GpuProgram program) {
        super(program);
    }

    /** {@return the source of the module, whose entry points are {@code vertex_main} and {@code pixel_main}} */
    public String module() {
        // Direct3D lets a shader sample inside a branch, and leaves the level of detail there undefined.
        var text = new StringBuilder("diagnostic(off, derivative_uniformity);\n\n");
        text.append("@group(0) @binding(0) var<uniform> u: array<vec4f, "
                + program().uniformRows() + ">;\n");
        program().units().forEach((unit, shape) -> {
            text.append("@group(1) @binding(" + 2 * unit + ") var image" + unit);
            text.append(": texture_" + Names.of(shape) + "<f32>;\n");
            text.append("@group(1) @binding(" + (2 * unit + 1) + ") var s" + unit + ": sampler;\n");
        });
        text.append("\nstruct Varyings {\n    @invariant @builtin(position) position: vec4f,\n");
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append("    @location(" + vector + ") " + (isFlat(vector) ? "@interpolate(flat) " : ""));
            text.append("t" + vector + ": vec4f,\n");
        }
        text.append("}\n\nstruct Targets {\n");
        colors().forEach(color -> text.append("    @location(" + color.index() + ") " + result(color) + ": vec4f,\n"));
        text.append(writesDepth() ? "    @builtin(frag_depth) depth: f32,\n" : "");
        text.append("}\n\nfn from_bits(bits: u32) -> f32 { return bitcast<f32>(bits); }\n\n");
        return text + vertex() + pixel();
    }

    private String vertex() {
        String attributes = IntStream.range(
                        0, program().shaders().vertex().inputs().size())
                .mapToObj(location -> "@location(" + location + ") a" + location + ": vec4f")
                .collect(Collectors.joining(", "));
        var text = new StringBuilder("@vertex fn vertex_main(" + attributes + ") -> Varyings {\n" + vertexBody());
        text.append("    return Varyings(" + result(Semantic.POSITION) + " * vec4f(1.0, -1.0, 1.0, 1.0)");
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append(", t" + vector);
        }
        return text + ");\n}\n\n";
    }

    private String pixel() {
        var text = new StringBuilder(
                "@fragment fn pixel_main(varyings: Varyings, @builtin(front_facing) clockwise: bool)");
        text.append(" -> Targets {\n");
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append("    let t" + vector + " = varyings.t" + vector + ";\n");
        }
        text.append(pixelBody()).append("    return Targets(");
        text.append(colors().stream().map(ShaderPrinter::result).collect(Collectors.joining(", ")));
        return text + (writesDepth() ? ", saturate(" + result(Semantic.DEPTH) + ".x)" : "") + ");\n}\n";
    }

    @Override
    protected String floats(int count) {
        return count == 1 ? "f32" : "vec" + count + "f";
    }

    @Override
    protected String integer() {
        return "i32";
    }

    @Override
    protected String declare(String type, String name, boolean mutable) {
        return (mutable ? "var " : "let ") + name + ": " + type;
    }

    @Override
    protected String select(String condition, String then, String otherwise) {
        return "select(" + otherwise + ", " + then + ", " + condition + ")";
    }

    @Override
    protected String derivative(boolean alongX) {
        return alongX ? "dpdx" : "dpdy";
    }

    @Override
    protected String fromBits(String unsigned) {
        return "from_bits(" + unsigned + ")";
    }

    @Override
    protected String sample(int unit, Lod lod, String arguments) {
        String kind = switch (lod) {
            case IMPLICIT -> "";
            case BIAS -> "Bias";
            case EXPLICIT -> "Level";
            case GRADIENT -> "Grad";
        };
        return "textureSample" + kind + "(image" + unit + ", s" + unit + ", " + arguments + ")";
    }

    @Override
    protected String fragment() {
        return "varyings.position";
    }

    @Override
    protected String clockwise() {
        return "clockwise";
    }
}
