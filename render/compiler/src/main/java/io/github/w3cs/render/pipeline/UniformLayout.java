package io.github.w3cs.render.pipeline;

import io.github.w3cs.frame.State;
import io.github.w3cs.render.ir.Instruction.IndexedUniform;
import io.github.w3cs.render.ir.Instruction.Uniform;
import io.github.w3cs.render.ir.Program;
import io.github.w3cs.render.ir.Shader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which device state each of a program's uniforms holds. {@link UniformWriter} fills them in for a draw. */
public final class UniformLayout {
    /** The block of one source, for one of its stages, lights or matrices. */
    record Block(UniformSource source, int index, int offset) {}

    /** A uniform that has the same bits in every draw, whatever its block holds. */
    record Fixed(int offset, int bits) {}

    final Block[] blocks;
    final Fixed[] fixed;
    private final int size;

    private UniformLayout(Block[] blocks, Fixed[] fixed, int size) {
        this.fixed = fixed;
        this.blocks = blocks;
        this.size = size;
    }

    /** {@return the number of floats, a multiple of 4} */
    public int size() {
        return size;
    }

    /** Gives out room as a lowering asks for it. Lowerings read uniform values through this and never from {@link State}. */
    static final class Builder {
        private final List<Block> blocks = new ArrayList<>();
        private final Map<Integer, Fixed> fixed = new HashMap<>();
        private int size;

        /** Returns the index of the first uniform of a block. */
        int offset(UniformSource source, int index) {
            for (Block block : blocks) {
                if (block.source() == source && block.index() == index) {
                    return block.offset();
                }
            }
            blocks.add(new Block(source, index, size));
            size += source.floats;
            return size - source.floats;
        }

        /** Gives some uniforms of a block, from {@code offset}, these bits in every draw. */
        void fix(int offset, List<Integer> bits) {
            for (int i = 0; i < bits.size(); i++) {
                fixed.put(offset + i, new Fixed(offset + i, bits.get(i)));
            }
        }

        /** Returns the layout, less the blocks that the program turned out not to read. */
        UniformLayout build(Program program) {
            var read = new BitSet();
            for (Shader shader : List.of(program.vertex(), program.pixel())) {
                shader.all(Uniform.class).forEach(uniform -> read.set(uniform.index()));
                shader.all(IndexedUniform.class).forEach(array -> read.set(array.first()));
            }
            Block[] used = blocks.stream()
                    .filter(block -> !read.get(block.offset(), block.offset() + block.source().floats)
                            .isEmpty())
                    .toArray(Block[]::new);
            return new UniformLayout(used, fixed.values().toArray(Fixed[]::new), size);
        }
    }
}
