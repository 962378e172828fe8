package io.github.w3cs.render.syntax;

import io.github.w3cs.render.ir.Semantic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints statements in the syntax of Microsoft's assembler. */
final class Disassembler {
    static final String COMPONENTS = "xyzw";
    private static final String INDENT = "    ";

    private Disassembler() {}

    static String text(Profile profile, List<Statement> statements) {
        var text = new StringBuilder().append(profile).append('\n');
        int depth = 0;
        for (Statement statement : statements) {
            Op op = statement.op();
            depth -= op == Op.ELSE || op == Op.ENDIF || op == Op.ENDLOOP || op == Op.ENDREP ? 1 : 0;
            text.append(INDENT.repeat(depth)).append(line(profile, statement)).append('\n');
            depth += op == Op.ELSE || op == Op.IF || op == Op.IFC || op == Op.LOOP || op == Op.REP ? 1 : 0;
        }
        return text.toString();
    }

    private static String line(Profile profile, Statement statement) {
        var line = new StringBuilder(statement.coissued() ? "+" : "");
        if (statement.predicate() != null) {
            line.append('(').append(source(statement.predicate())).append(") ");
        }
        line.append(statement.op().mnemonic());
        if (statement.op().compares()) {
            line.append('_').append(Comparison.NAMES.get(statement.control() - 1));
        } else if (statement.op() == Op.DCL) {
            line.append(usage(profile, statement));
        }
        List<String> operands = new ArrayList<>();
        Destination target = statement.target();
        if (target != null) {
            line.append(suffixes(target));
            operands.add(register(target.register(), target.index()) + target.maskText());
        }
        statement.sources().forEach(source -> operands.add(source(source)));
        for (int i = 0; i < statement.op().constants(); i++) {
            operands.add(literal(statement.op(), statement.literals().get(i)));
        }
        return line + (operands.isEmpty() ? "" : " " + String.join(", ", operands));
    }

    private static String usage(Profile profile, Statement dcl) {
        Bank bank = dcl.destination().register().bank();
        if (bank == Bank.SAMPLER) {
            int shape = dcl.shapeNumber() - Statement.FIRST_SHAPE;
            return shape < 0 ? "" : "_" + Statement.SHAPE_NAMES.get(shape);
        } else if (bank == Bank.RASTER_IN || (!profile.isVertex() && profile.major() < 3)) {
            return "";
        }
        Semantic semantic = dcl.semantic();
        return "_" + semantic.usage().name().toLowerCase(Locale.ROOT) + (semantic.index() > 0 ? semantic.index() : "");
    }

    private static String suffixes(Destination target) {
        var text = new StringBuilder();
        if (target.shift() != 0) {
            text.append('_').append(Destination.SHIFT_NAMES.get(target.shift() + Destination.MAX_SHIFT));
        }
        for (int bit = 0; bit < Destination.FLAG_NAMES.size(); bit++) {
            if ((target.flags() >> bit & 1) != 0) {
                text.append('_').append(Destination.FLAG_NAMES.get(bit));
            }
        }
        return text.toString();
    }

    private static String source(Source source) {
        var swizzle = new StringBuilder(".");
        int length = 4;
        while (length > 1 && source.component(length - 1) == source.component(length - 2)) {
            length--; // the last component repeats by itself
        }
        for (int i = 0; i < length; i++) {
            swizzle.append(COMPONENTS.charAt(source.component(i)));
        }
        return source.modifier().prefix
                + register(source.register(), source.index())
                + source.modifier().suffix
                + (source.swizzle() == Source.IN_ORDER ? "" : swizzle);
    }

    private static String register(Register register, @Nullable Source index) {
        return register + (index == null ? "" : "[" + source(index) + "]");
    }

    private static String literal(Op op, int word) {
        return switch (op) {
            case DEFB -> String.valueOf(word != 0);
            case DEFI -> String.valueOf(word);
            default -> number(Float.intBitsToFloat(word));
        };
    }

    /** Has no exponent, which not every assembler reads. */
    private static String number(float value) {
        String text = String.valueOf(value);
        return text.contains("E")
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text.replaceFirst("\\.0$", "");
    }
}
