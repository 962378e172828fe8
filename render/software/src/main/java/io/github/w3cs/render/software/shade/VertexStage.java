package io.github.w3cs.render.software.shade;

import io.github.w3cs.d3d.DeclType;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.render.geometry.ShadedLayout;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.pipeline.Pipeline;
import io.github.w3cs.render.pipeline.VertexAttribute;
import io.github.w3cs.render.software.lanes.Kernels;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.Routine;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.raster.Assembler;
import io.github.w3cs.render.software.texture.Samplers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Fetches and shades a draw's vertices. Whole words are fetched; unpacking them is part of the routine. */
public final class VertexStage {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    public final Routine routine;
    /** The offset of each word in a vertex, or the complement of its offset in an instance. */
    private final int[] wordOffsets;

    private final int[] wordRegisters;
    private final int[] outputs;

    public VertexStage(Pipeline pipeline, ShadedLayout layout, Kernels kernels) {
        Program program = pipeline.program();
        var builder = new RoutineBuilder(kernels);
        Map<Integer, Integer> fetched = new LinkedHashMap<>();
        var shader = new Translator(builder, program.vertex(), new Samplers(kernels, pipeline.samplers()), input -> {
            for (VertexAttribute attribute : pipeline.attributes()) {
                if (attribute.semantic().equals(input.semantic())
                        && input.component() < attribute.format().components()) {
                    return unpack(builder, fetched, attribute, input.component());
                }
            }
            return builder.number(input.component() == 3 ? 1 : 0);
        });
        outputs = layout.fields.stream()
                .mapToInt(field -> builder.inRegister(shader.output(field.semantic(), field.component())))
                .toArray();
        routine = builder.build();
        wordOffsets = fetched.keySet().stream().mapToInt(Integer::intValue).toArray();
        wordRegisters = fetched.values().stream().mapToInt(Integer::intValue).toArray();
    }

    /** Returns a component of an attribute, and notes the word that it needs fetched. */
    private static Lane unpack(
            RoutineBuilder builder, Map<Integer, Integer> fetched, VertexAttribute attribute, int component) {
        DeclType type = attribute.format();
        int bits = Integer.SIZE / Math.ceilDiv(type.components() * Integer.BYTES, type.bytes());
        int firstBit = bits * ((type == DeclType.D3DCOLOR && component < 3) ? 2 - component : component);
        int offset = attribute.offset() + firstBit / Integer.SIZE * Integer.BYTES;
        Lane word = builder.readInt(
                fetched.computeIfAbsent(attribute.perInstance() ? ~offset : offset, _ -> builder.newRegister()));
        int largest = -1 >>> (Integer.SIZE - bits);
        Lane field = word.shiftRight(firstBit % Integer.SIZE).and(largest);
        return switch (type) {
            case FLOAT1, FLOAT2, FLOAT3, FLOAT4 -> word.fromBits();
            case UBYTE4, UDEC3 -> field.toFloat();
            case D3DCOLOR, UBYTE4N, USHORT2N, USHORT4N -> field.toFloat().times(1f / largest);
            case SHORT2, SHORT4 -> signed(field, bits);
            case SHORT2N, SHORT4N, DEC3N ->
                signed(field, bits).times(1f / (largest >> 1)).max(builder.number(-1));
            case FLOAT16_2, FLOAT16_4 -> binary16(field);
        };
    }

    private static Lane signed(Lane field, int bits) {
        return field.minus(field.and(1 << (bits - 1)).shiftLeft(1)).toFloat();
    }

    private static Lane binary16(Lane half) {
        // Multiplying corrects the exponent's bias; past the largest finite number, the exponent is all ones.
        Lane widened = half.and(0x7FFF).shiftLeft(13);
        Lane finite = widened.fromBits().times(0x1p112f);
        Lane magnitude = finite.ifLess(
                finite.like(0x1p16f),
                finite,
                widened.or(widened.bitsLike(0x7F800000)).fromBits());
        return magnitude.toBits().or(half.and(0x8000).shiftLeft(Short.SIZE)).fromBits();
    }

    /** Shades all vertices of a draw, for which the registers are prepared, and hands them to the assembler. */
    public void run(Draw draw, Instances instances, Registers registers, ShadedLayout layout, Assembler assembler) {
        int vertices = draw.vertexCount();
        for (int first = 0, total = instances.count * vertices; first < total; first += Registers.LANES) {
            int count = Math.min(Registers.LANES, total - first);
            for (int lane = 0, end; lane < count; lane = end) {
                int vertex = (first + lane) % vertices;
                end = Math.min(count, lane + vertices - vertex);
                for (int i = 0; i < wordOffsets.length; i++) {
                    int[] words = registers.ints[wordRegisters[i]];
                    if (wordOffsets[i] >= 0) {
                        int stride = draw.layout().stride();
                        fetch(draw, vertex * stride + wordOffsets[i], stride, words, lane, end);
                    } else {
                        Draw data = Objects.requireNonNull(instances.data);
                        int instance = instances.first + (first + lane) / vertices;
                        fetch(data, instance * data.layout().stride() + ~wordOffsets[i], 0, words, lane, end);
                    }
                }
            }
            routine.run(registers, count);
            assembler.accept(layout, registers.floats, outputs, first, count);
        }
    }

    private static void fetch(Draw holder, int offset, int stride, int[] words, int from, int to) {
        byte[] bytes = holder.vertices().backingArray();
        for (int i = from, at = offset; i < to; i++, at += stride) {
            words[i] = (int) WORDS.get(bytes, at);
        }
    }
}
