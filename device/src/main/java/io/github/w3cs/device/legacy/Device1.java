package io.github.w3cs.device.legacy;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.Matrices;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.TransformState;
import io.github.w3cs.device.D3dException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** {@code IDirect3DDevice} of Direct3D 1 to 3, which runs execute buffers on the state of a {@link Device3}. */
public final class Device1 {
    private static final int INSTRUCTION_BYTES = 4;
    private static final int OVERRIDE_BIAS = 256;
    private static final int SETSTATUS_STATUS = 1;

    private final Device3 device;
    private final Handles<float[]> matrices = new Handles<>("matrix");
    private final int[] transforms = new int[TransformState.PROJECTION + 1]; // the handle of each, or 0
    private final BitSet overridden = new BitSet();

    /** Makes a device that draws into a surface. Colour keys are on, since this version has no state for them. */
    public Device1(DdSurface surface) {
        device = new Device3(surface);
        device.setRenderState(OldRenderState.COLORKEYENABLE, 1);
    }

    /** {@return the device that has the scenes, the viewports, and the handles of textures and materials} */
    public Device3 asDevice3() {
        return device;
    }

    /** {@return the handle of a new matrix of zeros} */
    public int createMatrix() {
        return matrices.add(new float[16]);
    }

    /** Changes a matrix, also where a transform uses it. */
    public void setMatrix(int handle, float[] matrix) {
        check(matrix.length == 16, "a matrix has 16 elements");
        matrices.set(handle, matrix.clone());
    }

    /** {@return the matrix of a handle} */
    public float[] getMatrix(int handle) {
        return matrices.get(handle).clone();
    }

    /** Ends the handle of a matrix. */
    public void deleteMatrix(int handle) {
        matrices.remove(handle);
        Arrays.setAll(transforms, id -> transforms[id] == handle ? 0 : transforms[id]);
    }

    /** Runs a buffer's instructions. If one is refused, those before it have had their effect. */
    public void execute(ExecuteBuffer buffer, Viewport3 viewport) {
        ByteBuffer code = buffer.instructions();
        device.setCurrentViewport(viewport);
        var vertices = new ProcessedVertices(device, buffer.vertices());
        for (int at = 0; at < code.limit(); ) {
            check(code.limit() - at >= INSTRUCTION_BYTES, "an instruction is cut short");
            ExecuteOp op = Device3.named(ExecuteOp.values(), code.get(at) & 0xFF);
            if (op == ExecuteOp.EXIT) {
                return;
            }
            int size = code.get(at + 1) & 0xFF;
            int count = code.getChar(at + 2);
            int next = at + INSTRUCTION_BYTES + size * count;
            check(next <= code.limit() && (count == 0 || size >= op.operandBytes()), "an instruction is cut short");
            for (int i = 0; i < count; i++) {
                ByteBuffer operand =
                        code.slice(at + INSTRUCTION_BYTES + i * size, size).order(ByteOrder.LITTLE_ENDIAN);
                if (op != ExecuteOp.BRANCHFORWARD) {
                    run(op, operand, vertices, buffer, viewport);
                } else if (((buffer.status() & operand.getInt()) == operand.getInt()) == (operand.getInt() == 0)) {
                    int offset = operand.getInt();
                    check(offset >= 0 && offset <= code.limit() - at, "a branch leaves the instructions");
                    next = offset == 0 ? code.limit() : at + offset;
                    break;
                }
            }
            vertices.flush();
            at = next;
        }
    }

    private void run(
            ExecuteOp op, ByteBuffer in, ProcessedVertices vertices, ExecuteBuffer buffer, Viewport3 viewport) {
        switch (op) {
            case POINT -> {
                int count = in.getChar();
                int first = in.getChar();
                IntStream.range(first, first + count).forEach(point -> vertices.add(PrimitiveType.POINTLIST, point));
            }
            case LINE -> vertices.add(PrimitiveType.LINELIST, in.getChar(), in.getChar());
            case TRIANGLE -> vertices.add(PrimitiveType.TRIANGLELIST, in.getChar(), in.getChar(), in.getChar());
            case MATRIXLOAD -> matrices.set(in.getInt(), matrices.get(in.getInt()));
            case MATRIXMULTIPLY ->
                matrices.set(in.getInt(), Matrices.multiply(matrices.get(in.getInt()), matrices.get(in.getInt())));
            case STATETRANSFORM -> bind(in.getInt(), in.getInt());
            case STATELIGHT -> device.setLightState(Device3.named(LightState.values(), in.getInt()), in.getInt());
            case STATERENDER -> setRenderState(in.getInt(), in.getInt());
            case PROCESSVERTICES -> {
                for (int id = Device7.WORLD; id < transforms.length; id++) {
                    if (transforms[id] != 0) {
                        device.setTransform(id, matrices.get(transforms[id]));
                    }
                }
                buffer.setStatus(vertices.process(
                        in.getInt(), in.getChar(), in.getChar(), in.getInt(), viewport.getVolume(), buffer.status()));
            }
            case TEXTURELOAD -> device.texture(in.getInt()).load(device.texture(in.getInt()));
            case SETSTATUS -> buffer.setStatus((in.getInt() & SETSTATUS_STATUS) == 0 ? buffer.status() : in.getInt());
            case SPAN, EXIT, BRANCHFORWARD -> throw D3dException.unsupported(op.d3dName());
        }
    }

    private void bind(int transform, int handle) {
        check(transform >= Device7.WORLD && transform < transforms.length, "there is no such transform");
        matrices.get(handle);
        transforms[transform] = handle;
    }

    /** An overridden state keeps its value, whatever later instructions set. */
    private void setRenderState(int id, int value) {
        check(id >= 0 && id < 2 * OVERRIDE_BIAS, "there is no such render state");
        if (id >= OVERRIDE_BIAS) {
            overridden.set(id - OVERRIDE_BIAS, value != 0);
        } else if (!overridden.get(id)) {
            device.setRenderState(id, value);
        }
    }
}
