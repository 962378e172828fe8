package io.github.w3cs.render.syntax;

import io.github.w3cs.frame.Blob;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns statements into tokens: the inverse of {@link TokenReader}. */
final class TokenWriter {
    private final Profile profile;
    private final List<Integer> tokens = new ArrayList<>();

    TokenWriter(Profile profile) {
        this.profile = profile;
        tokens.add(profile.token());
    }

    /** Returns the number of tokens written so far. */
    int position() {
        return tokens.size();
    }

    void write(Statement statement) {
        int start = tokens.size();
        tokens.add(0);
        boolean declares = statement.op() == Op.DCL;
        tokens.addAll(declares ? statement.literals() : List.of());
        Destination target = statement.target();
        if (target != null) {
            int fields = target.mask() << Tokens.SELECTION_SHIFT
                    | target.flags() << Tokens.FLAGS_SHIFT
                    | (target.shift() & 0xF) << Tokens.MODIFIER_SHIFT;
            operand(target.register(), fields, target.index());
        }
        if (statement.predicate() != null) {
            write(statement.predicate());
        }
        statement.sources().forEach(this::write);
        tokens.addAll(declares ? List.of() : statement.literals());
        int length = profile.major() == 1 ? 0 : tokens.size() - start - 1;
        tokens.set(
                start,
                statement.op().code()
                        | statement.control() << Tokens.CONTROL_SHIFT
                        | length << Tokens.LENGTH_SHIFT
                        | (statement.predicate() != null ? Tokens.PREDICATED : 0)
                        | (statement.coissued() ? Tokens.COISSUED : 0));
    }

    Blob finish() {
        tokens.add(Tokens.END);
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * tokens.size()).order(ByteOrder.LITTLE_ENDIAN);
        tokens.forEach(bytes::putInt);
        return Blob.adopt(bytes.array());
    }

    private void write(Source source) {
        int fields = source.swizzle() << Tokens.SELECTION_SHIFT | source.modifier().id << Tokens.MODIFIER_SHIFT;
        operand(source.register(), fields, source.index());
    }

    private void operand(Register register, int fields, @Nullable Source index) {
        tokens.add(Tokens.of(register) | fields | (index != null ? Tokens.RELATIVE : 0));
        if (index != null && profile.major() > 1) {
            write(index);
        }
    }
}
