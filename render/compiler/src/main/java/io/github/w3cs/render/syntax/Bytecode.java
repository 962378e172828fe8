package io.github.w3cs.render.syntax;

import io.github.w3cs.frame.Blob;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A valid shader. */
public final class Bytecode {
    /** The size of the largest shader that is read, comments included. */
    public static final int MAX_BYTES = 4 << 20;

    private final Profile profile;
    private final List<Statement> statements;
    private final Map<Op, List<Statement>> byOp;
    private final Blocks blocks;
    private final int size;

    private Bytecode(TokenReader reader) {
        profile = reader.profile;
        statements = List.copyOf(reader.statements());
        size = Integer.BYTES * reader.position();
        byOp = statements.stream().collect(Collectors.groupingBy(Statement::op));
        new Validator(profile).check(statements);
        blocks = new Blocks(profile, statements);
    }

    /**
     * Reads and validates a shader. Comments, which hold constant tables and debug data, are skipped. So is what follows
     * the end token, since Direct3D is never told a shader's length.
     *
     * @throws ShaderException if it is not valid
     */
    public static Bytecode parse(Blob bytes) {
        if (bytes.size() > MAX_BYTES) {
            throw ShaderException.atToken(0, "a shader may have at most " + MAX_BYTES + " bytes");
        }
        return new Bytecode(new TokenReader(bytes));
    }

    /** {@return the stage and version} */
    public Profile profile() {
        return profile;
    }

    /** {@return the statements, without comments and the end token} */
    public List<Statement> statements() {
        return statements;
    }

    /** {@return the statements of one instruction} */
    public List<Statement> all(Op op) {
        return Collections.unmodifiableList(byOp.getOrDefault(op, List.of()));
    }

    /** {@return the number of bytes up to and including the end token} */
    public int size() {
        return size;
    }

    /** {@return the position of the statement that closes the branch, {@code else}, loop or subroutine at a position} */
    public int endOf(int position) {
        return blocks.endOf(position);
    }

    /** {@return the position after the last statement of the main routine} */
    public int endOfMain() {
        return blocks.endOfMain();
    }

    /** {@return the position of the label that a call names} */
    public int targetOf(Statement call) {
        return blocks.targetOf(call);
    }

    /** {@return assembly text, which {@code Assembler} turns back into the same instructions} */
    public String disassemble() {
        return Disassembler.text(profile, statements);
    }
}
