package io.github.w3cs.render.gl.glsl;

import io.github.w3cs.render.gpu.plan.GpuProgram;
import io.github.w3cs.render.gpu.plan.ShaderPrinter;
import io.github.w3cs.render.ir.Instruction.Lod;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.Shader;

/** Prints a program as GLSL ES 3.00. Row 0 of the target is the picture's top, so clockwise is GL's front. */
public final class Glsl extends ShaderPrinter {
    /** Prepares a program. */
    public Glsl(GpuProgram program) {
        super(program);
    }

    /** {@return the source of the vertex shader} */
    public String vertex() {
        Shader shader = program().shaders().vertex();
        StringBuilder text = header(shader, "out");
        for (int location = 0; location < shader.inputs().size(); location++) {
            text.append("layout(location = " + location + ") in vec4 a" + location + ";\n");
        }
        text.append("invariant gl_Position;\n\nvoid main() {\n").append(vertexBody());
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append("    varying" + vector + " = t" + vector + ";\n");
        }
        String clip = result(Semantic.POSITION);
        return text + "    gl_Position = vec4(" + clip + ".xy, 2.0 * " + clip + ".z - " + clip + ".w, " + clip
                + ".w);\n}\n";
    }

    /** {@return the source of the fragment shader} */
    public String pixel() {
        StringBuilder text = header(program().shaders().pixel(), "in");
        for (Semantic color : colors()) {
            text.append("layout(location = " + color.index() + ") out vec4 target" + color.index() + ";\n");
        }
        text.append("\nvoid main() {\n");
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append("    vec4 t" + vector + " = varying" + vector + ";\n");
        }
        text.append(pixelBody());
        for (Semantic color : colors()) {
            text.append("    target" + color.index() + " = " + result(color) + ";\n");
        }
        if (writesDepth()) {
            text.append("    gl_FragDepth = clamp(" + result(Semantic.DEPTH) + ".x, 0.0, 1.0);\n");
        }
        return text + "}\n";
    }

    /** {@return the name of the sampler of a unit} */
    public static String samplerName(int unit) {
        return "s" + unit;
    }

    private StringBuilder header(Shader shader, String direction) {
        var text = new StringBuilder("#version 300 es\nprecision highp float;\nprecision highp int;\n");
        text.append("layout(std140) uniform Uniforms { vec4 u[" + program().uniformRows() + "]; };\n");
        program().units().forEach((unit, shape) -> {
            if (shader.samplers().contains(unit)) {
                String type = switch (shape) {
                    case FLAT -> "sampler2D";
                    case CUBE -> "samplerCube";
                    case VOLUME -> "sampler3D";
                };
                text.append("uniform highp " + type + " " + samplerName(unit) + ";\n");
            }
        });
        for (int vector = 0; vector < varyingVectors(); vector++) {
            text.append((isFlat(vector) ? "flat " : "") + direction + " vec4 varying" + vector + ";\n");
        }
        return text;
    }

    @Override
    protected String floats(int count) {
        return count == 1 ? "float" : "vec" + count;
    }

    @Override
    protected String integer() {
        return "int";
    }

    @Override
    protected String declare(String type, String name, boolean mutable) {
        return type + " " + name;
    }

    @Override
    protected String select(String condition, String then, String otherwise) {
        return condition + " ? " + then + " : " + otherwise;
    }

    @Override
    protected String derivative(boolean alongX) {
        return alongX ? "dFdx" : "dFdy";
    }

    @Override
    protected String fromBits(String unsigned) {
        return "uintBitsToFloat(" + unsigned + ")";
    }

    @Override
    protected String sample(int unit, Lod lod, String arguments) {
        String function = switch (lod) {
            case IMPLICIT, BIAS -> "texture";
            case EXPLICIT -> "textureLod";
            case GRADIENT -> "textureGrad";
        };
        return function + "(" + samplerName(unit) + ", " + arguments + ")";
    }

    @Override
    protected String fragment() {
        return "gl_FragCoord";
    }

    @Override
    protected String clockwise() {
        return "gl_FrontFacing";
    }
}
