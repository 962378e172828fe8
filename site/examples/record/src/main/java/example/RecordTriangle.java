package example;

import io.github.w3cs.codec.FrameWriter;
import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.device.Recorder;
import io.github.w3cs.device.core.PresentParameters;
import io.github.w3cs.device.direct3d.Device9;
import io.github.w3cs.frame.Clear;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Records a turning triangle through Direct3D 9 calls: {@code mvn compile exec:java -Dexec.args=FILE}. */
public final class RecordTriangle {
    private static final int STRIDE = 16;
    private static final int[] COLORS = {0xFFFF0000, 0xFF00FF00, 0xFF0000FF};

    private RecordTriangle() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args.length > 0 ? args[0] : "triangle.wire");
        try (Recorder recorder = Recorder.start(FrameWriter.create(file))) {
            Device9 device = new Device9(new PresentParameters(480, 480), recorder);
            device.setRenderState(RenderState.LIGHTING, false);
            device.setFvf(Fvf.XYZ | Fvf.DIFFUSE);
            for (int frame = 0; frame < 120; frame++) {
                device.clear(Clear.TARGET | Clear.ZBUFFER, 0xFF102030, 1, 0);
                device.beginScene();
                device.drawPrimitiveUp(PrimitiveType.TRIANGLELIST, 1, triangle(frame / 120.0), STRIDE);
                device.endScene();
                device.present();
            }
        }
        System.out.println("wrote " + file);
    }

    private static ByteBuffer triangle(double turns) {
        ByteBuffer vertices = ByteBuffer.allocate(COLORS.length * STRIDE).order(ByteOrder.LITTLE_ENDIAN);
        for (int corner = 0; corner < COLORS.length; corner++) {
            double angle = 2 * Math.PI * (turns + corner / 3.0);
            vertices.putFloat((float) Math.sin(angle)).putFloat((float) Math.cos(angle));
            vertices.putFloat(0.5f).putInt(COLORS[corner]);
        }
        return vertices.flip();
    }
}
