package io.github.w3cs.render.lowering;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Operator;
import io.github.w3cs.render.ir.Semantic;
import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Bytecode;
import io.github.w3cs.render.syntax.Destination;
import io.github.w3cs.render.syntax.Op;
import io.github.w3cs.render.syntax.Register;
import io.github.w3cs.render.syntax.Source;
import io.github.w3cs.render.syntax.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Walks a shader's flow of control and lowers its statements. Calls are inlined, and short loops unrolled. */
public final class BytecodeLowering {
    /** A loop is unrolled if that makes at most this many statements, and the shader is still short. */
    private static final int UNROLLED_LOOP = 256;

    private static final int UNROLLED_SHADER = 2048;
    private static final int MAX_REPEATS = 255;

    private final Bytecode shader;
    private final List<Statement> statements;
    private final ShaderBuilder code;
    private final RegisterFile registers;
    private final Operands operands;
    private final Arithmetic arithmetic;
    private final Texturing texturing;
    private final Deque<RegisterFile.Carried> loops = new ArrayDeque<>();
    private int lowered;

    private BytecodeLowering(Bytecode shader, ShaderBuilder code, Environment environment) {
        this.shader = shader;
        this.code = code;
        statements = shader.statements();
        registers = new RegisterFile(code);
        operands = new Operands(shader, code, environment, registers);
        arithmetic = new Arithmetic(shader.profile(), code, operands);
        texturing = new Texturing(code, environment, operands);
    }

    /**
     * Appends a shader's code, but for its outputs, which the caller finishes and writes.
     *
     * @return the four components of each output that the shader has
     */
    public static Map<Semantic, int[]> lower(Bytecode shader, ShaderBuilder code, Environment environment) {
        var lowering = new BytecodeLowering(shader, code, environment);
        lowering.run(0, shader.endOfMain());
        return Signature.outputs(shader, code, lowering.registers);
    }

    private void run(int from, int to) {
        for (int at = from; at < to; at++) {
            Statement statement = statements.get(at);
            lowered++;
            switch (statement.op()) {
                case IF, IFC -> {
                    int middle = shader.endOf(at);
                    int end = statements.get(middle).op() == Op.ELSE ? shader.endOf(middle) : middle;
                    branch(condition(statement), at + 1, middle, end);
                    at = end;
                }
                case LOOP, REP -> {
                    loop(statement, at + 1, shader.endOf(at));
                    at = shader.endOf(at);
                }
                case CALL, CALLNZ -> {
                    int label = shader.targetOf(statement);
                    branch(condition(statement), label + 1, shader.endOf(label), shader.endOf(label));
                }
                case BREAK, BREAKC, BREAKP -> leaveIf(condition(statement));
                default -> {
                    boolean paired = at + 1 < to && statements.get(at + 1).coissued();
                    compute(statements.subList(at, at + (paired ? 2 : 1)));
                    at += paired ? 1 : 0;
                }
            }
        }
    }

    /** Runs one statement, or a co-issued pair, whose sources are all read before either writes. */
    private void compute(List<Statement> together) {
        List<int[]> results = together.stream().map(this::result).toList();
        for (int i = 0; i < results.size(); i++) {
            if (results.get(i).length > 0) {
                operands.write(together.get(i), results.get(i));
            }
        }
    }

    private int[] result(Statement statement) {
        if (statement.op().kind() == Op.Kind.TEXTURE || statement.op() == Op.BEM) {
            return texturing.result(statement);
        }
        return statement.op().kind() == Op.Kind.ARITHMETIC ? arithmetic.result(statement) : Texturing.NOTHING;
    }

    private int condition(Statement statement) {
        if (statement.op().compares()) {
            return arithmetic.compare(statement)[0];
        }
        boolean always = statement.op() == Op.CALL || statement.op() == Op.BREAK;
        return always
                ? code.constant(1)
                : operands.read(statement.source(statement.sources().size() - 1))[0];
    }

    /** Runs {@code from..middle} if the condition holds, and otherwise what lies between {@code middle} and {@code end}. */
    private void branch(int condition, int from, int middle, int end) {
        if (code.definition(condition) instanceof Instruction.Constant known) {
            run(known.value() != 0 ? from : middle + 1, known.value() != 0 ? middle : end);
            return;
        }
        // Compilers write most conditional breaks as a branch around a break.
        if (middle == end && from + 1 == end && breaks(statements.get(from))) {
            leaveIf(code.select(condition, condition(statements.get(from)), code.constant(0)));
            return;
        }
        Map<Register, int[]> before = registers.snapshot();
        RegisterFile.Carried carried = registers.carry(written(from, end));
        code.beginIf(condition);
        run(from, middle);
        carried.saveChanged();
        registers.restore(before);
        if (middle < end) {
            code.emit(Instruction.Marker.ELSE);
            run(middle + 1, end);
            carried.saveChanged();
            registers.restore(before);
        }
        code.emit(Instruction.Marker.END_IF);
        carried.load();
    }

    private static boolean breaks(Statement statement) {
        return statement.op().mnemonic().startsWith("break");
    }

    private void leaveIf(int condition) {
        loops.element().saveChanged();
        code.breakIf(condition);
    }

    private void loop(Statement opener, int from, int to) {
        // The swizzle of an integer operand means nothing: x is the count, y the start and z the step.
        int[] control = operands.read(
                Source.of(opener.source(opener.sources().size() - 1).register()));
        int count = code.compute(Operator.MIN, control[0], code.constant(MAX_REPEATS));
        int outerCounter = operands.counter;
        IntUnaryOperator counter =
                pass -> opener.op() == Op.LOOP ? code.multiplyAdd(pass, control[2], control[1]) : outerCounter;
        if (code.definition(count) instanceof Instruction.Constant known && unrolls(known.value(), from, to)) {
            for (int pass = 0; pass < known.value(); pass++) {
                operands.counter = counter.applyAsInt(code.constant(pass));
                run(from, to);
            }
        } else {
            int passes = code.newVariable();
            code.store(passes, code.constant(0));
            RegisterFile.Carried carried = registers.carry(written(from, to));
            loops.push(carried);
            code.emit(Instruction.Marker.LOOP);
            int pass = code.load(passes);
            code.breakIf(code.compute(Operator.LESS_EQUAL, count, pass));
            carried.load();
            operands.counter = counter.applyAsInt(pass);
            run(from, to);
            carried.saveChanged();
            code.store(passes, code.add(pass, code.constant(1)));
            code.emit(Instruction.Marker.END_LOOP);
            loops.pop().load();
        }
        operands.counter = outerCounter;
    }

    private boolean unrolls(float count, int from, int to) {
        List<Statement> body = reached(from, to);
        return count * body.size() <= UNROLLED_LOOP
                && lowered < UNROLLED_SHADER
                && body.stream().noneMatch(BytecodeLowering::breaks);
    }

    /** Returns the mask of components that some statements may write, for each register. */
    private Map<Register, Integer> written(int from, int to) {
        Map<Register, Integer> masks = new LinkedHashMap<>();
        for (Statement statement : reached(from, to)) {
            Destination target = statement.target();
            if (target != null && statement.op().kind() != Op.Kind.SETUP && statement.op() != Op.TEXKILL) {
                for (Register register : operands.candidates(target.register(), target.index())) {
                    masks.merge(register, target.mask() | (Operands.isScalar(register) ? 1 : 0), (a, b) -> a | b);
                }
            }
        }
        return masks;
    }

    /** Returns some statements and those of the subroutines that they call. */
    private List<Statement> reached(int from, int to) {
        List<Statement> reached = new ArrayList<>();
        for (Statement statement : statements.subList(from, to)) {
            reached.add(statement);
            if (statement.op().calls()) {
                int label = shader.targetOf(statement);
                reached.addAll(reached(label + 1, shader.endOf(label)));
            }
        }
        return reached;
    }
}
