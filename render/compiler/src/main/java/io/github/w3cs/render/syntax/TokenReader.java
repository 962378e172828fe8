package io.github.w3cs.render.syntax;

import io.github.w3cs.frame.Blob;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits tokens into statements. {@link Validator} checks what they say. */
final class TokenReader {
    private static final int DXBC = 0x43425844;
    private static final List<Source.Modifier> MODIFIERS = List.of(Source.Modifier.values());

    private final Blob bytes;
    private final int count;
    final Profile profile;
    private int at;
    private int start;

    TokenReader(Blob bytes) {
        this.bytes = bytes;
        count = bytes.size() / Integer.BYTES;
        int version = next();
        Profile named = Profile.ofToken(version);
        if (named == null) {
            throw fault(
                    version == DXBC
                            ? "this is a DXBC container of Shader Model 4 or later"
                            : hex(version) + " is not the version of a Shader Model 1 to 3 profile");
        }
        profile = named;
    }

    /** Reads up to the end token. */
    List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (true) {
            start = at;
            int token = next();
            if (token == Tokens.END) {
                return statements;
            } else if ((token & Tokens.OPERAND) != 0) {
                throw fault(hex(token) + " is an operand, where an instruction belongs");
            } else if ((token & Tokens.OPCODE_MASK) == Tokens.COMMENT) {
                at += token >> Tokens.COMMENT_LENGTH_SHIFT & Tokens.COMMENT_LENGTH_MASK;
                if (at > count) {
                    throw fault("a comment runs past the end");
                }
            } else {
                statements.add(statement(token));
            }
        }
    }

    /** Returns the number of tokens read so far. */
    int position() {
        return at;
    }

    private Statement statement(int token) {
        int control = token >> Tokens.CONTROL_SHIFT & 0xFF;
        Op op = op(token & Tokens.OPCODE_MASK, control);
        List<Integer> literals = new ArrayList<>();
        if (op == Op.DCL) {
            literals.add(next());
        }
        Destination target = op.hasTarget() ? destination(operand()) : null;
        Source predicate = (token & Tokens.PREDICATED) != 0 ? source(operand()) : null;
        List<Source> sources = new ArrayList<>();
        while (sources.size() < op.sources().length()) {
            sources.add(source(operand()));
        }
        for (int i = 0; i < op.constants(); i++) {
            literals.add(next());
        }
        int stated = token >> Tokens.LENGTH_SHIFT & 0xF;
        if (profile.major() > 1 && stated != at - start - 1) {
            throw fault(op.mnemonic() + " has " + (at - start - 1) + " operand tokens but states " + stated);
        }
        boolean coissued = (token & Tokens.COISSUED) != 0;
        return new Statement(start, op, control, coissued, predicate, target, sources, literals);
    }

    private Op op(int code, int control) {
        Op elsewhere = null;
        for (Op op : Op.ALL) {
            if (op.code() == code) {
                if (op.isIn(profile) && op.takes(control)) {
                    return op;
                }
                elsewhere = elsewhere != null && elsewhere.isIn(profile) ? elsewhere : op;
            }
        }
        if (elsewhere == null) {
            throw fault("there is no instruction " + code);
        }
        throw fault(elsewhere.mnemonic()
                + (elsewhere.isIn(profile) ? " has no variant " + control : " is not in " + profile));
    }

    private Destination destination(int token) {
        int shift = token << (28 - Tokens.MODIFIER_SHIFT) >> 28; // four bits with a sign
        if (Math.abs(shift) > Destination.MAX_SHIFT) {
            throw fault("a result cannot be shifted by " + shift);
        }
        int mask = token >> Tokens.SELECTION_SHIFT & Destination.ALL;
        return new Destination(register(token), index(token), mask, token >> Tokens.FLAGS_SHIFT & 0b111, shift);
    }

    private Source source(int token) {
        int modifier = token >> Tokens.MODIFIER_SHIFT & 0xF;
        if (modifier >= MODIFIERS.size()) {
            throw fault("there is no source modifier " + modifier);
        }
        int swizzle = token >> Tokens.SELECTION_SHIFT & 0xFF;
        return new Source(register(token), index(token), swizzle, MODIFIERS.get(modifier));
    }

    private @Nullable Source index(int token) {
        if ((token & Tokens.RELATIVE) == 0) {
            return null;
        } else if (profile.major() == 1) {
            return Tokens.IMPLIED_INDEX;
        }
        int index = operand();
        if ((index & Tokens.RELATIVE) != 0) {
            throw fault("an index cannot have an index");
        }
        return source(index);
    }

    private Register register(int token) {
        Bank bank = Bank.of(Tokens.type(token), profile);
        if (bank == null) {
            throw fault(profile + " has no registers of type " + Tokens.type(token));
        }
        return new Register(bank, token & Tokens.NUMBER_MASK);
    }

    private int operand() {
        int token = next();
        if ((token & Tokens.OPERAND) == 0) {
            throw fault("an operand is missing; " + hex(token) + " is not one");
        }
        return token;
    }

    private int next() {
        if (at >= count) {
            throw fault("the shader is cut short before its end token");
        }
        return bytes.intAt(Integer.BYTES * at++);
    }

    private ShaderException fault(String reason) {
        return ShaderException.atToken(start, reason);
    }

    private static String hex(int token) {
        return "0x" + Integer.toHexString(token);
    }
}
