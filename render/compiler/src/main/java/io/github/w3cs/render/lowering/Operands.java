package io.github.w3cs.render.lowering;

import static io.github.w3cs.render.ir.ShaderBuilder.vector;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Bank;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Destination;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Profile;
import io.github.w3cs.render.syntax.Register;
import io.github.w3cs.render.syntax.Source;
import io.github.w3cs.render.syntax.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads sources and writes destinations: banks, indices, swizzles, modifiers, masks and predicates. */
final class Operands {
    static final Register DEPTH = new Register(Bank.DEPTH_OUT, 0);

    /** The value of {@code aL}. */
    int counter;

    private final Bytecode shader;
    private final Profile profile;
    private final ShaderBuilder code;
    private final Environment environment;
    private final RegisterFile registers;
    private final Map<Register, Statement> definitions = new HashMap<>();

    Operands(Bytecode shader, ShaderBuilder code, Environment environment, RegisterFile registers) {
        this.shader = shader;
        this.code = code;
        this.environment = environment;
        this.registers = registers;
        profile = shader.profile();
        counter = code.constant(0);
        for (Op op : List.of(Op.DEF, Op.DEFI, Op.DEFB)) {
            shader.all(op).forEach(def -> definitions.put(def.destination().register(), def));
        }
    }

    int[] read(Source source) {
        int[] stored = indexed(source.register(), source.index());
        int[] values = vector(4, i -> stored[source.component(i)]);
        return vector(4, i -> modified(source.modifier(), values, i));
    }

    private int modified(Source.Modifier modifier, int[] values, int component) {
        int value = values[component];
        return switch (modifier) {
            case NONE -> value;
            case NEGATE -> code.compute(Operator.NEGATE, value);
            case BIAS -> affine(value, 1, -0.5f);
            case NEGATED_BIAS -> affine(value, -1, 0.5f);
            case SIGNED -> affine(value, 2, -1);
            case NEGATED_SIGNED -> affine(value, -2, 1);
            case COMPLEMENT, NOT -> code.complement(value);
            case DOUBLE -> affine(value, 2, 0);
            case NEGATED_DOUBLE -> affine(value, -2, 0);
            case OVER_Z -> component < 2 ? ratio(value, values[2]) : value;
            case OVER_W -> component < 2 ? ratio(value, values[3]) : value;
            case ABSOLUTE -> code.compute(Operator.ABS, value);
            case NEGATED_ABSOLUTE -> code.compute(Operator.NEGATE, code.compute(Operator.ABS, value));
        };
    }

    /** Divides as pixel shaders 1.x do: the result is 1 if the divisor is 0. */
    int ratio(int dividend, int divisor) {
        return code.select(divisor, code.divide(dividend, divisor), code.constant(1));
    }

    private int affine(int value, float scale, float offset) {
        return code.multiplyAdd(value, code.constant(scale), code.constant(offset));
    }

    private int[] indexed(Register base, @Nullable Source index) {
        if (index == null) {
            return contents(base);
        }
        int number = number(base, index);
        if (code.definition(number) instanceof Instruction.Constant known) {
            boolean exists = known.value() >= 0 && known.value() < profile.registers(base.bank());
            return exists ? contents(new Register(base.bank(), (int) known.value())) : vector(4, i -> code.constant(0));
        } else if (base.bank() == Bank.FLOAT) {
            return environment.indexedConstant(number);
        }
        int[] chosen = vector(4, i -> code.constant(0));
        for (Register register : candidates(base, index)) {
            int[] values = contents(register);
            Arrays.setAll(chosen, i -> code.select(is(number, register), values[i], chosen[i]));
        }
        return chosen;
    }

    private int number(Register base, Source index) {
        return code.add(contents(index.register())[index.component(0)], code.constant(base.number()));
    }

    private int is(int number, Register register) {
        return code.compute(Operator.EQUAL, number, code.constant(register.number()));
    }

    /** Returns the registers that an operand may name. */
    List<Register> candidates(Register base, @Nullable Source index) {
        if (index == null) {
            return List.of(base);
        }
        return IntStream.range(0, profile.registers(base.bank()))
                .mapToObj(number -> new Register(base.bank(), number))
                .toList();
    }

    private int[] contents(Register register) {
        return switch (register.bank()) {
            case FLOAT, INTEGER, BOOLEAN -> constant(register);
            case INPUT -> Signature.input(shader, code, environment, register);
            case TEXTURE ->
                profile.level() < Profile.PS_1_4.level() ? registers.get(register) : coordinates(register.number());
            case RASTER_IN -> {
                int[] given = environment.input(register.number() == 0 ? Semantic.PIXEL : Semantic.FACE);
                yield vector(4, i -> register.number() > 0 ? given[0] : i < 2 ? given[i] : code.constant(0));
            }
            case LOOP -> vector(4, i -> counter);
            default -> registers.get(register);
        };
    }

    /** Returns a set of interpolated coordinates. */
    int[] coordinates(int set) {
        return environment.input(Semantic.texcoord(set));
    }

    private int[] constant(Register register) {
        Statement def = definitions.get(register);
        int[] values = def == null ? environment.constant(register) : vector(4, i -> code.constant(literal(def, i)));
        if (!profile.isLegacyPixel()) {
            return values;
        }
        return vector(
                4,
                i -> code.compute(
                        Operator.MAX, code.compute(Operator.MIN, values[i], code.constant(1)), code.constant(-1)));
    }

    private static float literal(Statement def, int component) {
        return switch (def.op()) {
            case DEFB -> def.literals().get(0) != 0 ? 1 : 0;
            case DEFI -> def.literals().get(component);
            default -> {
                // Executors disagree on NaN. Hardware without it takes those bits for a huge number.
                float value = Float.intBitsToFloat(def.literals().get(component));
                yield Float.isNaN(value) ? Float.MAX_VALUE : value;
            }
        };
    }

    /** Writes a result, which may have fewer than four components. */
    void write(Statement statement, int[] result) {
        Destination target = statement.destination();
        Source index = target.index();
        Source predicate = statement.predicate();
        int[] enabled = predicate == null ? vector(4, i -> code.constant(1)) : read(predicate);
        for (Register register : candidates(target.register(), index)) {
            int named = index == null ? code.constant(1) : is(number(target.register(), index), register);
            for (int i = 0; i < result.length; i++) {
                if (target.writes(i)) {
                    int scaled = affine(result[i], Math.scalb(1f, target.shift()), 0);
                    int value = (target.flags() & Destination.SATURATE) != 0 ? code.saturate(scaled) : scaled;
                    int place = isScalar(register) && Integer.bitCount(target.mask()) == 1 ? 0 : i;
                    registers.set(
                            register,
                            place,
                            code.select(
                                    code.multiply(named, enabled[i]),
                                    value,
                                    registers.get(register)[place]));
                }
            }
        }
    }

    /** Returns whether a register has one component, which is kept in x. */
    static boolean isScalar(Register register) {
        return register.equals(DEPTH) || (register.bank() == Bank.RASTER_OUT && register.number() > 0);
    }

    void writeDepth(int depth) {
        registers.set(DEPTH, 0, depth);
    }

    Profile profile() {
        return profile;
    }
}
