package io.github.w3cs.fast.v2.format;

import org.jspecify.annotations.Nullable;

/** The encoder's choices for one blob of vertices. A decoder fills one in as it reads. */
public final class VertexPlan {
    public static final int MAX_REFERENCES = 16;
    public static final int MAX_PERIOD = 8;
    public static final int MAX_ROWS = 1 << 21;

    /** The choices for one field. */
    public static final class Field {
        /** The table that the field is a copy of, or 0 when it is predicted. */
        public int copyOf;

        public @Nullable Rig rig;
        public Column[] columns = {};
    }

    /** Makes the choices that depend on a column's whole prediction. */
    public interface Tuner {
        /** Sets the column's correction and scale, given the source words and their predictions. */
        void tune(int field, Column column, ColumnValues values, int rows);
    }

    public Shape shape = new Shape();
    public int rows;

    /** Encoder only: the source vertices, which coding turns into the decoded ones. */
    public @Nullable Planes source;

    /** Vertices in an element. */
    public int period = 1;

    public VertexEntry[] references = {};

    /** For each element, the one that predicts it among all the references' elements laid end to end. */
    public int @Nullable [] map;

    public Field[] fields = {};
    public @Nullable Tuner tuner;
}
