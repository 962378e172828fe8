package io.github.w3cs.render.syntax;

/** Bytecode or assembly text is not a valid shader. The message names the place and the cause. */
public final class ShaderException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The token at fault, or -1. */
    private final int token;
    /** The message without its place. */
    private final String reason;

    private ShaderException(String place, int token, String reason) {
        super(place + ": " + reason);
        this.token = token;
        this.reason = reason;
    }

    static ShaderException atToken(int token, String reason) {
        return new ShaderException("token " + token, token, reason);
    }

    /** {@return a fault in a line of text, counted from 1} */
    public static ShaderException atLine(int line, String reason) {
        return new ShaderException("line " + line, -1, reason);
    }

    /** {@return the offset in 32-bit tokens of the instruction at fault, or -1 for a fault in text} */
    public int token() {
        return token;
    }

    /** {@return the cause without its place} */
    public String reason() {
        return reason;
    }
}
