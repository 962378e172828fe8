package io.github.w3cs.bench;

/** Whether the run is a short one. It is a system property, since JMH runs each benchmark in a JVM of its own. */
final class Effort {
    private static final String PROPERTY = "w3cs.bench.short";

    /** Makes another JVM's run short. */
    static final String SHORT_OPTION = "-D" + PROPERTY + "=true";

    private Effort() {}

    /** Makes this run short. Call it before any scene is named. */
    static void shorten() {
        System.setProperty(PROPERTY, "true");
    }

    static boolean isShort() {
        return Boolean.getBoolean(PROPERTY);
    }
}
