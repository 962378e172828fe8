package io.github.w3cs.viewer.compiler;

import static io.github.w3cs.viewer.browser.LinearMemory.BLOCK_BYTES;
import static org.teavm.backend.wasm.generate.classes.WasmGCClassInfoProvider.ARRAY_DATA_FIELD_OFFSET;
import static org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation.ADD;
import static org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation.GT_SIGNED;
import static org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation.OR;
import static org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation.SHL;
import static org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation.SHR_UNSIGNED;
import static org.teavm.backend.wasm.model.instruction.WasmIntType.INT32;
import static org.teavm.backend.wasm.model.instruction.WasmIntType.INT64;

import io.github.w3cs.viewer.browser.LinearMemory;
import org.teavm.backend.wasm.TeaVMWasmGCHost;
import org.teavm.backend.wasm.generate.classes.WasmGCClassInfo;
import org.teavm.backend.wasm.intrinsics.WasmGCCodeGenContext;
import org.teavm.backend.wasm.model.WasmArray;
import org.teavm.backend.wasm.model.WasmFunction;
import org.teavm.backend.wasm.model.WasmLocal;
import org.teavm.backend.wasm.model.WasmNumType;
import org.teavm.backend.wasm.model.WasmType;
import org.teavm.backend.wasm.model.instruction.WasmConditional;
import org.teavm.backend.wasm.model.instruction.WasmInstructionBuilder;
import org.teavm.backend.wasm.model.instruction.WasmInt32Subtype;
import org.teavm.backend.wasm.model.instruction.WasmInt64Subtype;
import org.teavm.backend.wasm.model.instruction.WasmSignedType;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Writes the native methods of {@link LinearMemory}. WebAssembly reaches an array one checked byte at a time, but copies
 * between arrays in bulk. So the bytes pass through a new array of a fixed size, in code that is unrolled over all of it:
 * with constant indexes and a known length, the browser drops the checks, and the copy takes less than half the time.
 */
public final class BlockCopies implements TeaVMPlugin {
    @Override
    public void install(TeaVMHost host) {
        host.getExtension(TeaVMWasmGCHost.class).contributeToCodeGen((context, registry) -> {
            var bodies = registry.bodyIntrinsics();
            bodies.registerIntrinsic(method("store"), (_, function) -> new Body(context, function).store());
            bodies.registerIntrinsic(method("load"), (_, function) -> new Body(context, function).load());
        });
    }

    private static MethodReference method(String name) {
        return new MethodReference(LinearMemory.class, name, byte[].class, int.class, int.class, int.class, void.class);
    }

    /** A loop over blocks. Its first four locals are the method's parameters. */
    private static final class Body {
        private final WasmFunction function;
        private final WasmArray bytes;
        private final WasmLocal offset;
        private final WasmLocal length;
        private final WasmLocal address;
        private final WasmLocal content;
        private final WasmLocal block;
        private final WasmInstructionBuilder loop;

        Body(WasmGCCodeGenContext context, WasmFunction function) {
            WasmGCClassInfo javaArray = context.classInfoProvider().getClassInfo(ValueType.parse(byte[].class));
            this.function = function;
            bytes = javaArray.getArray();
            WasmLocal array = local(javaArray.getType(), "array");
            offset = local(WasmType.INT32, "offset");
            length = local(WasmType.INT32, "length");
            address = local(WasmType.INT32, "address");
            content = local(bytes.getReference(), "content");
            block = local(bytes.getReference(), "block");
            WasmInstructionBuilder start = function.getBody().builder();
            start.getLocal(array)
                    .structGet(javaArray.getStructure(), ARRAY_DATA_FIELD_OFFSET)
                    .setLocal(content);
            start.i32Const(BLOCK_BYTES).arrayNewDefault(bytes).setLocal(block);
            loop = start.loop();
        }

        void store() {
            loop.getLocal(block).i32Const(0).getLocal(content).getLocal(offset);
            copyArray();
            // Wide stores, since browsers on Arm check the bounds of each.
            for (int at = 0; at < BLOCK_BYTES; at += Long.BYTES) {
                loop.getLocal(address).i64Const(0);
                for (int i = 0; i < Long.BYTES; i++) {
                    loop.getLocal(block).i32Const(at + i).arrayGet(bytes, WasmSignedType.UNSIGNED);
                    loop.convert(WasmNumType.INT32, WasmNumType.INT64, false);
                    loop.i64Const((long) Byte.SIZE * i).intBinary(INT64, SHL).intBinary(INT64, OR);
                }
                loop.storeI64(1, at, WasmInt64Subtype.INT64);
            }
            repeat();
        }

        void load() {
            WasmLocal word = local(WasmType.INT32, "word");
            for (int at = 0; at < BLOCK_BYTES; at += Integer.BYTES) {
                loop.getLocal(address).loadI32(1, at, WasmInt32Subtype.INT32).setLocal(word);
                for (int i = 0; i < Integer.BYTES; i++) {
                    loop.getLocal(block).i32Const(at + i).getLocal(word);
                    loop.i32Const(Byte.SIZE * i).intBinary(INT32, SHR_UNSIGNED).arraySet(bytes);
                }
            }
            loop.getLocal(content).getLocal(offset).getLocal(block).i32Const(0);
            copyArray();
            repeat();
        }

        /** Copies a block, or what is left, between the arrays on the stack. */
        private void copyArray() {
            loop.getLocal(length).i32Const(BLOCK_BYTES).intBinary(INT32, GT_SIGNED);
            WasmConditional count = loop.conditional(WasmType.INT32);
            count.getThenBlock().builder().i32Const(BLOCK_BYTES);
            count.getElseBlock().builder().getLocal(length);
            loop.arrayCopy(bytes, bytes);
        }

        private void repeat() {
            add(offset, BLOCK_BYTES);
            add(address, BLOCK_BYTES);
            add(length, -BLOCK_BYTES);
            loop.getLocal(length).i32Const(0).intBinary(INT32, GT_SIGNED).branch(loop);
        }

        private void add(WasmLocal local, int amount) {
            loop.getLocal(local).i32Const(amount).intBinary(INT32, ADD).setLocal(local);
        }

        private WasmLocal local(WasmType type, String name) {
            WasmLocal local = new WasmLocal(type, name);
            function.add(local);
            return local;
        }
    }
}
