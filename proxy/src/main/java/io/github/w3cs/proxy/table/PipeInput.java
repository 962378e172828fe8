package io.github.w3cs.proxy.table;

import io.github.w3cs.binding.Value;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads what a DLL writes. All of it is little-endian. A pipe that ends throws {@link EOFException}. */
public final class PipeInput {
    private static final int BUFFER_BYTES = 256 << 10;
    private static final int NULL_ARRAY = -1;
    private static final int MOST_BYTES = 1 << 30;
    private static final int MOST_ELEMENTS = 1 << 20;

    private final InputStream in;
    private final ByteBuffer buffer =
            ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN).flip();

    /** Reads a stream, with a buffer of its own. */
    public PipeInput(InputStream in) {
        this.in = in;
    }

    /** {@return the arguments of a call, whose row has been read} */
    public Value[] arguments(Method method) throws IOException {
        List<Parameter> parameters = method.parameters();
        var values = new Value[parameters.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = switch (parameters.get(i)) {
                case Parameter.Plain plain -> plain(plain);
                case Parameter.Returned _ -> new Value(List.of(Shape.Scalar.WORD.read(this)));
                case Parameter.Array array -> array(array.element());
                case Parameter.Data _ -> data();
            };
        }
        return values;
    }

    /** {@return the next 32 bits} */
    public int word() throws IOException {
        return fill(Integer.BYTES).getInt();
    }

    /** {@return so many bytes} */
    public byte[] bytes(int count) throws IOException {
        byte[] bytes = new byte[count];
        int buffered = Math.min(count, buffer.remaining());
        buffer.get(bytes, 0, buffered);
        if (in.readNBytes(bytes, buffered, count - buffered) < count - buffered) {
            throw new EOFException();
        }
        return bytes;
    }

    int unsignedByte() throws IOException {
        return Byte.toUnsignedInt(fill(1).get());
    }

    private Value plain(Parameter.Plain kind) throws IOException {
        return switch (kind) {
            case WORD, OBJECT -> Shape.Scalar.WORD.read(this);
            case FLOAT -> Shape.Scalar.FLOAT.read(this);
            case POINTER -> Value.NULL;
            case REST -> data();
        };
    }

    private Value array(Shape element) throws IOException {
        int count = count(MOST_ELEMENTS, "elements");
        if (count == NULL_ARRAY) {
            return Value.NULL;
        }
        List<Value> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            values.add(element.read(this));
        }
        return new Value(values);
    }

    private Value data() throws IOException {
        int count = count(MOST_BYTES, "bytes");
        return count == NULL_ARRAY ? Value.NULL : new Value(bytes(count));
    }

    private int count(int most, String things) throws IOException {
        int count = word();
        if (count < NULL_ARRAY || count > most) {
            throw new ProtocolException("the game passed " + Integer.toUnsignedString(count) + " " + things
                    + " in one argument, and the limit is " + most);
        }
        return count;
    }

    private ByteBuffer fill(int wanted) throws IOException {
        while (buffer.remaining() < wanted) {
            buffer.compact();
            int count = in.read(buffer.array(), buffer.position(), buffer.remaining());
            if (count < 0) {
                throw new EOFException();
            }
            buffer.position(buffer.position() + count).flip();
        }
        return buffer;
    }
}
