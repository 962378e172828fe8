package io.github.w3cs.tck.testee;

/** What a testee says it has. The keys of the capabilities that it implements are features too. */
public final class Feature {
    public static final String DECODE = "decode";
    public static final String FILES = "files";
    public static final String ENCODE = "encode";
    public static final String CONTROL = "control";
    public static final String PROTOCOL_2 = "protocol-2";

    /** It can list the syntax elements that it reads. No test needs this, but failures say more with it. */
    public static final String TRACE = "trace";

    /** The contract of the Java interfaces, which no external command has. */
    public static final String JAVA = "java";

    private Feature() {}

    /** Every testee has version 1. */
    public static String protocol(int version) {
        return "protocol-" + version;
    }
}
