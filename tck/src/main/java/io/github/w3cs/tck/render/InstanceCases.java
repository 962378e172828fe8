package io.github.w3cs.tck.render;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.d3d.DeclUsage;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.VertexElement;
import io.github.w3cs.frame.VertexLayout;
import io.github.w3cs.render.bytecode.Assembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mesh of one pixel, which each instance moves and colours. */
abstract class InstanceCases extends Cases {
    private static final double PIXEL = 2.0 / Scene.SIZE;
    private static final Blob MOVED = Assembler.assemble("""
            vs_1_1
            dcl_position v0
            dcl_texcoord1 v1
            dcl_color v2
            mov oPos, v0
            add oPos.xy, v0, v1
            mov oD0, v2
            """);

    InstanceCases(RendererSuite suite) {
        super(suite);
    }

    /** Adds instances that fill the picture in reading order from a pixel on, and readies the scene for their mesh. */
    private static Scene instances(Scene scene, int stride, int first, int count, IntUnaryOperator color) {
        ByteBuffer bytes = ByteBuffer.allocate(count * stride).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < count; i++) {
            int row = (first + i) / Scene.SIZE;
            bytes.position(i * stride)
                    .putFloat((float) ((first + i) % Scene.SIZE * PIXEL))
                    .putFloat((float) (-row * PIXEL))
                    .putInt(color.applyAsInt(i));
        }
        var layout = VertexLayout.declared(
                List.of(
                        new VertexElement(0, DeclType.FLOAT2, DeclUsage.TEXCOORD, 1),
                        new VertexElement(8, DeclType.D3DCOLOR, DeclUsage.COLOR, 0)),
                stride);
        Instancing.DATA.set(scene.state.vertexShader(MOVED));
        scene.add(new Draw(scene.state.build(), PrimitiveType.POINTLIST, layout, Blob.adopt(bytes.array())));
        return scene.with(Instancing.MESH::set);
    }

    private static Scene pixel(Scene scene) {
        return scene.quad((x, y) -> Vertex.at((x - 0.5) * PIXEL - 1, 1 - (y - 0.5) * PIXEL, 0.5));
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 13, 260})
    void eachInstanceHasItsOwnElementsAtAnyStride(int stride) {
        pixel(instances(scene(), stride, 0, 3 * Scene.SIZE, i -> RED | i))
                .expectLit(new Rect(0, 0, Scene.SIZE, 3))
                .within(0)
                .expect(1, 0, RED | 1)
                .expect(63, 2, RED | 191);
    }

    @Test
    void laterInstancesAreDrawnOverEarlierOnes() {
        Scene scene = scene();
        // The mesh covers everything from each instance's pixel on, in two dimensions.
        instances(scene, 12, 0, Scene.SIZE, i -> GREEN | i)
                .quad((x, y) -> Vertex.at(2 * x - 0.5 * PIXEL - 1, 2 - 4 * y, 0.5))
                .within(0)
                .expect(0, 9, GREEN)
                .expect(40, 9, GREEN | 40);
    }

    @Test
    void aMeshTakesTheLatestInstancesAndAnOrdinaryDrawNone() {
        Scene scene = pixel(scene().with(s -> Instancing.MESH.set(s.vertexShader(MOVED))));
        pixel(instances(scene, 12, 2, 2, _ -> RED));
        pixel(instances(scene, 16, 8, 1, _ -> BLUE));
        pixel(instances(scene, 12, 20, 0, _ -> BLUE));
        scene.with(s -> Instancing.NONE.set(s.vertexShader(null)))
                .rectangle(0, 8, 4, 12, GREEN)
                .expectLit(new Rect(2, 0, 4, 1), new Rect(8, 0, 9, 1), new Rect(0, 8, 4, 12))
                .expect(3, 0, RED)
                .expect(8, 0, BLUE)
                .expect(3, 11, GREEN);
    }

    @Test
    void theMeshKeepsAnElementThatBothHaveAndMayBePoints() {
        instances(scene(), 12, 5, 3, _ -> RED)
                .draw(PrimitiveType.POINTLIST, Vertex.at(-1, 1, 0.5).diffuse(GREEN))
                .expectLit(new Rect(5, 0, 8, 1))
                .expect(7, 0, GREEN);
    }

    @Test
    void aCrowdOfManyVerticesIsWhole() {
        instances(scene(), 12, 0, Scene.SIZE * Scene.SIZE, _ -> WHITE)
                .draw(
                        PrimitiveType.TRIANGLEFAN,
                        Vertex.at(-1 - PIXEL / 4, 1 + PIXEL / 4, 0.5),
                        Vertex.at(-1 + PIXEL / 2, 1 + PIXEL / 4, 0.5),
                        Vertex.at(-1 + PIXEL / 2, 1, 0.5),
                        Vertex.at(-1 + PIXEL / 4, 1 - PIXEL / 2, 0.5),
                        Vertex.at(-1 - PIXEL / 4, 1 - PIXEL / 2, 0.5))
                .expectLit(new Rect(0, 0, Scene.SIZE, Scene.SIZE));
    }
}
