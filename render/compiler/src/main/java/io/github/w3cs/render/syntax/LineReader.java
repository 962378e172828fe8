package io.github.w3cs.render.syntax;

import io.github.w3cs.frame.Blob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns lines of assembly text into bytecode. */
public final class LineReader {
    private static final Pattern VERSION = Pattern.compile("([vp]s)[_.](\\d)[_.]([0-4xab])");
    private static final Pattern STATEMENT = Pattern.compile("(\\+)? *(?:\\(([^)]*)\\))? *(\\w+)(?: (.*))?");
    private static final Pattern USAGE = Pattern.compile("([a-z]+)(\\d|1[0-5])?");

    private final Profile profile;
    private final int line;
    private final OperandText operandText;

    private LineReader(Profile profile, int line) {
        this.profile = profile;
        this.line = line;
        operandText = new OperandText(profile, line);
    }

    /** Returns the bytecode of lines in lower case, without comments and with single spaces. */
    public static Blob assemble(List<String> lines) {
        int first = (int) lines.stream().takeWhile(String::isEmpty).count();
        Profile profile = version(first < lines.size() ? lines.get(first) : "", first + 1);
        var writer = new TokenWriter(profile);
        Map<Integer, Integer> lineOfToken = new HashMap<>();
        for (int at = first + 1; at < lines.size(); at++) {
            if (!lines.get(at).isEmpty()) {
                lineOfToken.put(writer.position(), at + 1);
                writer.write(new LineReader(profile, at + 1).statement(lines.get(at), writer.position()));
            }
        }
        Blob bytes = writer.finish();
        try {
            Bytecode.parse(bytes);
        } catch (ShaderException e) {
            throw ShaderException.atLine(lineOfToken.getOrDefault(e.token(), lines.size()), e.reason());
        }
        return bytes;
    }

    private static Profile version(String text, int line) {
        Matcher parts = VERSION.matcher(text);
        if (parts.matches()) {
            String minor = parts.group(3).replaceFirst("[ab]", "x");
            String name = (parts.group(1) + "_" + parts.group(2) + "_" + minor).replace("_1_0", "_1_1");
            for (Profile profile : Profile.values()) {
                if (profile.toString().equals(name)) {
                    return profile;
                }
            }
        }
        throw ShaderException.atLine(line, "a shader starts with its profile, one of " + List.of(Profile.values()));
    }

    private Statement statement(String text, int token) {
        Matcher parts = STATEMENT.matcher(text);
        if (!parts.matches()) {
            throw fault("cannot read \"" + text + "\"");
        }
        List<String> suffixes = new ArrayList<>(List.of(parts.group(3).split("_", -1)));
        String mnemonic = suffixes.remove(0);
        int comparison = take(suffixes, Comparison.NAMES) + 1;
        Op op = op(mnemonic, comparison > 0);
        List<String> operands = parts.group(4) == null
                ? List.of()
                : List.of(parts.group(4).replace(" ", "").split(",", -1));
        int firstSource = op.hasTarget() ? 1 : 0;
        int firstConstant = firstSource + op.sources().length();
        if (operands.size() != firstConstant + op.constants()) {
            throw fault(mnemonic + " takes " + (firstConstant + op.constants()) + " operands, not " + operands.size());
        }
        Destination target = op.hasTarget() ? target(operands.get(0), suffixes) : null;
        List<Integer> literals = op == Op.DCL
                ? List.of(Tokens.OPERAND | usage(suffixes))
                : operands.stream()
                        .skip(firstConstant)
                        .map(word -> literal(op, word))
                        .toList();
        if (!suffixes.isEmpty()) {
            throw fault(mnemonic + " cannot have the suffix _" + suffixes.get(0));
        }
        return new Statement(
                token,
                op,
                op.compares() ? comparison : op.variant(),
                parts.group(1) != null,
                parts.group(2) == null
                        ? null
                        : operandText.source(parts.group(2).replace(" ", "")),
                target,
                operands.subList(firstSource, firstConstant).stream()
                        .map(operandText::source)
                        .toList(),
                literals);
    }

    private Op op(String mnemonic, boolean compares) {
        List<Op> named = Op.ALL.stream()
                .filter(op -> op.mnemonic().equals(mnemonic) && op.compares() == compares)
                .toList();
        return named.stream()
                .filter(op -> op.isIn(profile))
                .findFirst()
                .orElseThrow(() -> fault(
                        named.isEmpty() ? "there is no instruction " + mnemonic : mnemonic + " is not in " + profile));
    }

    private Destination target(String text, List<String> suffixes) {
        int flags = 0;
        for (int bit = take(suffixes, Destination.FLAG_NAMES); bit >= 0; bit = take(suffixes, Destination.FLAG_NAMES)) {
            flags |= 1 << bit;
        }
        int shift = take(suffixes, Destination.SHIFT_NAMES);
        return operandText.destination(text, flags, shift < 0 ? 0 : shift - Destination.MAX_SHIFT);
    }

    private int usage(List<String> suffixes) {
        int shape = take(suffixes, Statement.SHAPE_NAMES);
        if (shape >= 0) {
            return (Statement.FIRST_SHAPE + shape) << Statement.SHAPE_SHIFT;
        }
        Matcher parts = USAGE.matcher(suffixes.isEmpty() ? "" : suffixes.get(0));
        for (int usage = 0; parts.matches() && usage < Statement.USAGES.size(); usage++) {
            if (Statement.USAGES.get(usage).name().equalsIgnoreCase(parts.group(1))) {
                suffixes.remove(0);
                return usage
                        | (parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)))
                                << Statement.USAGE_INDEX_SHIFT;
            }
        }
        return 0;
    }

    private int literal(Op op, String text) {
        if (op == Op.DEFB && (text.equals("true") || text.equals("false"))) {
            return text.equals("true") ? 1 : 0;
        }
        try {
            return op == Op.DEF
                    ? Float.floatToIntBits(Float.parseFloat(
                            text.replace("infinity", "Infinity").replace("nan", "NaN")))
                    : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw fault("\"" + text + "\" is not a value for " + op.mnemonic());
        }
    }

    /** Removes the first suffix that is among the names, and returns its place in them or -1. */
    private static int take(List<String> suffixes, List<String> names) {
        for (int at = 0; at < suffixes.size(); at++) {
            if (names.contains(suffixes.get(at))) {
                return names.indexOf(suffixes.remove(at));
            }
        }
        return -1;
    }

    private ShaderException fault(String reason) {
        return ShaderException.atLine(line, reason);
    }
}
