package io.github.w3cs.frame;

import io.github.w3cs.d3d.D3dValue;

/**
 * A point in the order of commands that a renderer reports on. It changes no pixel. In a frame, each {@code BEGIN} is
 * followed by the {@code END} of its id before the next {@code BEGIN}.
 *
 * @param kind what to report
 * @param id names the result
 */
public record Query(Kind kind, int id) implements Command {
    /** The steps of queries. */
    public enum Kind implements D3dValue {
        /** Starts to count the samples that pass the depth and stencil tests. */
        BEGIN(1),
        /** Reports that count. */
        END(2),
        /** Reports that every command before it has completed. */
        EVENT(3);

        private final int id;

        Kind(int id) {
            this.id = id;
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public String d3dName() {
            return this == EVENT ? "D3DQUERYTYPE_EVENT" : "D3DISSUE_" + name();
        }
    }
}
