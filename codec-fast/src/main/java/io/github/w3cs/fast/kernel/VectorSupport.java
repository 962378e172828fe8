package io.github.w3cs.fast.kernel;

import java.lang.System.Logger.Level;

/** Loads code on the Vector API by name, so that the codec also runs without the incubator module. */
public final class VectorSupport {
    private static final boolean AVAILABLE = check();

    private VectorSupport() {}

    /** Returns whether the Vector API is there; the first call logs why not. */
    public static boolean isAvailable() {
        return AVAILABLE;
    }

    /** Returns a new instance of the named subclass if vectors are available, or else {@code scalar}. */
    public static <T> T load(Class<T> type, String vectorClass, T scalar) {
        try {
            return AVAILABLE
                    ? Class.forName(vectorClass)
                            .asSubclass(type)
                            .getConstructor()
                            .newInstance()
                    : scalar;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(vectorClass + " is missing from the fast codec", e);
        }
    }

    private static boolean check() {
        boolean available =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        if (!available) {
            System.getLogger("io.github.w3cs.fast")
                    .log(
                            Level.INFO,
                            "W3CS runs its slower scalar loops: start Java with --add-modules jdk.incubator.vector");
        }
        return available;
    }
}
