package io.github.w3cs.render.syntax;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code D3DSHADER_COMPARISON}, in its order from 1. */
public enum Comparison {
    /** Greater. */
    GT,
    /** Equal. */
    EQ,
    /** Greater or equal. */
    GE,
    /** Less. */
    LT,
    /** Not equal. */
    NE,
    /** Less or equal. */
    LE;

    static final List<String> NAMES = Stream.of(values())
            .map(comparison -> comparison.name().toLowerCase(Locale.ROOT))
            .toList();
}
