package io.github.w3cs.render.ir;

import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * One step of a {@link Shader}. A <em>value</em> is the position in the shader of the instruction that computes it.
 *
 * <p>A value may be used after its definition, up to the end of the enclosing branch or loop. Variables carry data
 * out of branches and around loops.
 */
public sealed interface Instruction {
    /** Returns the values that this instruction reads. */
    default List<Integer> operands() {
        return List.of();
    }

    /** Returns this instruction with every value that it reads replaced. */
    default Instruction mapOperands(IntUnaryOperator replacement) {
        return this;
    }

    private static List<Integer> map(List<Integer> values, IntUnaryOperator replacement) {
        return values.stream().map(replacement::applyAsInt).toList();
    }

    /** An instruction that computes a value and has no other effect. */
    sealed interface Expression extends Instruction {}

    /** A number, which may be infinite or NaN. */
    record Constant(float value) implements Expression {}

    /** The float at {@code index} of the draw's uniforms, which both stages share. */
    record Uniform(int index) implements Expression {}

    /**
     * Relative addressing: the uniform at {@code first + stride * element}, or 0 unless {@code 0 <= element < count}.
     *
     * @param element a value that is a whole number
     * @param first the uniform that element 0 names
     * @param stride the floats from one element to the next, a multiple of 4
     * @param count the number of elements
     */
    record IndexedUniform(int element, int first, int stride, int count) implements Expression {
        @Override
        public List<Integer> operands() {
            return List.of(element);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new IndexedUniform(replacement.applyAsInt(element), first, stride, count);
        }
    }

    /** A component of a vertex attribute, or of a value that is interpolated with perspective for a pixel. */
    record Input(Semantic semantic, int component) implements Expression {}

    /** An operator applied to values. */
    record Compute(Operator operator, List<Integer> operands) implements Expression {
        /** Checks the number of operands. */
        public Compute {
            operands = List.copyOf(operands);
            if (operands.size() != operator.arity()) {
                throw new IllegalArgumentException(operator + " takes " + operator.arity() + " operands");
            }
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Compute(operator, map(operands, replacement));
        }
    }

    /**
     * Samples a texture. Only {@link Channel} reads the result.
     *
     * @param sampler the Direct3D sampler number: 0 to 15, or 257 to 260 for vertex textures
     * @param shape the kind of texture, which sets the number of coordinates
     * @param lod how the mip level is chosen; the sampler's own bias is added in every case
     * @param operands the coordinates, already divided if projected, and then what {@code lod} needs
     */
    record Sample(int sampler, Shape shape, Lod lod, List<Integer> operands) implements Expression {
        /** Checks the number of operands. */
        public Sample {
            operands = List.copyOf(operands);
            int extra = lod == Lod.IMPLICIT ? 0 : lod == Lod.GRADIENT ? 2 * shape.coordinates() : 1;
            if (operands.size() != shape.coordinates() + extra) {
                throw new IllegalArgumentException(operands.size() + " operands for a " + lod + " sample of " + shape);
            }
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Sample(sampler, shape, lod, map(operands, replacement));
        }
    }

    /** Red (0), green, blue or alpha (3) of a {@link Sample}. */
    record Channel(int sample, int channel) implements Expression {
        @Override
        public List<Integer> operands() {
            return List.of(sample);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Channel(replacement.applyAsInt(sample), channel);
        }
    }

    /** What a variable holds at this point. Variables start at 0. */
    record Load(int variable) implements Expression {}

    /** Sets a variable. */
    record Store(int variable, int value) implements Instruction {
        @Override
        public List<Integer> operands() {
            return List.of(value);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Store(variable, replacement.applyAsInt(value));
        }
    }

    /** Sets a component of an output, once, outside all branches and loops. */
    record Output(Semantic semantic, int component, int value) implements Instruction {
        @Override
        public List<Integer> operands() {
            return List.of(value);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Output(semantic, component, replacement.applyAsInt(value));
        }
    }

    /** Discards the pixel if {@code condition} is not 0. It keeps running, so that its neighbours have derivatives. */
    record Discard(int condition) implements Instruction {
        @Override
        public List<Integer> operands() {
            return List.of(condition);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new Discard(replacement.applyAsInt(condition));
        }
    }

    /** Opens a branch that runs if {@code condition} is not 0. */
    record If(int condition) implements Instruction {
        @Override
        public List<Integer> operands() {
            return List.of(condition);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new If(replacement.applyAsInt(condition));
        }
    }

    /** Leaves the innermost loop if {@code condition} is not 0. */
    record BreakIf(int condition) implements Instruction {
        @Override
        public List<Integer> operands() {
            return List.of(condition);
        }

        @Override
        public Instruction mapOperands(IntUnaryOperator replacement) {
            return new BreakIf(replacement.applyAsInt(condition));
        }
    }

    /** The structure of branches and loops. */
    enum Marker implements Instruction {
        /** Starts the other side of the open branch. */
        ELSE,
        /** Closes a branch. */
        END_IF,
        /** Opens a loop, which repeats until a {@link BreakIf} leaves it. */
        LOOP,
        /** Closes a loop. */
        END_LOOP
    }

    /** The kind of texture that a sampler reads. */
    enum Shape {
        /** A two-dimensional texture. */
        FLAT,
        /** Six faces, chosen by a direction. */
        CUBE,
        /** A three-dimensional texture. */
        VOLUME;

        /** Returns the number of coordinates. */
        public int coordinates() {
            return this == FLAT ? 2 : 3;
        }
    }

    /** How a sample's level of detail is found. */
    enum Lod {
        /** From the coordinates of neighbouring pixels. */
        IMPLICIT,
        /** As {@link #IMPLICIT}, plus one more operand. */
        BIAS,
        /** One more operand gives it. */
        EXPLICIT,
        /** From more operands: the change of each coordinate along x, then of each along y. */
        GRADIENT
    }
}
