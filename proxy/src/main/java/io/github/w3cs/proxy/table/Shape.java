package io.github.w3cs.proxy.table;

import io.github.w3cs.binding.Value;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Something of a fixed size in the game's memory, which travels as it lies there. */
public sealed interface Shape {
    /** {@return its size in bytes} */
    int bytes();

    /** {@return the next one in a pipe} */
    Value read(PipeInput in) throws IOException;

    /** A number. Whole ones are unsigned. */
    enum Scalar implements Shape {
        /** 8 bits. */
        BYTE,
        /** 16 bits. */
        HALF,
        /** 32 bits. */
        WORD,
        /** A 32-bit float. */
        FLOAT;

        @Override
        public int bytes() {
            return switch (this) {
                case BYTE -> Byte.BYTES;
                case HALF -> Short.BYTES;
                case WORD, FLOAT -> Integer.BYTES;
            };
        }

        @Override
        public Value read(PipeInput in) throws IOException {
            return switch (this) {
                case BYTE -> new Value((long) in.unsignedByte());
                case HALF -> new Value((long) (in.unsignedByte() | in.unsignedByte() << Byte.SIZE));
                case WORD -> new Value(Integer.toUnsignedLong(in.word()));
                case FLOAT -> new Value(Float.intBitsToFloat(in.word()));
            };
        }
    }

    /**
     * A structure with no padding.
     *
     * @param members its members in order
     */
    record Structure(List<Shape> members) implements Shape {
        @Override
        public int bytes() {
            return members.stream().mapToInt(Shape::bytes).sum();
        }

        @Override
        public Value read(PipeInput in) throws IOException {
            var values = new Value[members.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = members.get(i).read(in);
            }
            return new Value(Arrays.asList(values));
        }
    }
}
