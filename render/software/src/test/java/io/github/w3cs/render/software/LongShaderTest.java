package io.github.w3cs.render.software;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.w3cs.d3d.Fvf;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongShaderTest {
    @Test
    void aLoopWithThousandsOfBreaksRunsToTheOneThatIsTaken() {
        Blob shader = Assembler.assemble("ps_3_0\ndef c0, 1, 5100, 0.0001, 0\ndefi i0, 1, 0, 0, 0\nrep i0\n"
                + "add r0.x, r0.x, c0.x\nbreak_ge r0.x, c0.y\n".repeat(6000) + "endrep\nmul oC0, r0.x, c0.z");
        ByteBuffer point =
                ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN).putFloat(12, 1);
        var draw = new Draw(
                State.builder().pixelShader(shader).build(),
                PrimitiveType.POINTLIST,
                VertexLayout.of(Fvf.XYZRHW),
                Blob.adopt(point.array()));
        try (Renderer renderer = new SoftwareProvider(1).open(1, 1)) {
            assertThat(renderer.render(new Frame(1, 1, 1, List.of(draw))).argb(0, 0))
                    .isEqualTo(0x82828282);
        }
    }
}
