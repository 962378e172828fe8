package io.github.w3cs.viewer.compiler;

import static org.teavm.backend.wasm.model.instruction.WasmIntType.INT32;

import io.github.w3cs.frame.Texture;
import io.github.w3cs.viewer.browser.Crc32;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.teavm.ast.InvocationExpr;
import org.teavm.backend.wasm.TeaVMWasmGCHost;
import org.teavm.backend.wasm.generate.CachedValue;
import org.teavm.backend.wasm.intrinsics.WasmGCInlineIntrinsicContext;
import org.teavm.backend.wasm.model.WasmType;
import org.teavm.backend.wasm.model.instruction.WasmInstructionBuilder;
import org.teavm.backend.wasm.model.instruction.WasmIntBinaryOperation;
import org.teavm.backend.wasm.model.instruction.WasmIntUnaryOperation;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Gives new bodies to the library methods that slow version 2's decoder most in a browser. A stand-in class cannot do
 * that, since the libraries come first on the compiler's class path. A patch that finds no place fails the build.
 */
public final class QuickerLibrary implements TeaVMPlugin {
    private static final Map<String, ClassHolderTransformer> PATCHES = Map.of(
            "com.jcraft.jzlib.CRC32", QuickerLibrary::updateCrc,
            "java.lang.Math", QuickerLibrary::abs,
            "io.github.w3cs.frame.TextureDraft", QuickerLibrary::recallTextures);

    @Override
    public void install(TeaVMHost host) {
        Set<String> unpatched = new HashSet<>(PATCHES.keySet());
        host.add((ClassHolderTransformer) (type, context) -> {
            ClassHolderTransformer patch = PATCHES.get(type.getName());
            if (patch != null) {
                patch.transformClass(type, context);
                unpatched.remove(type.getName());
            }
        });
        MethodReference trailingZeros =
                new MethodReference(Integer.class, "numberOfTrailingZeros", int.class, int.class);
        // Code is generated once every class that the viewer uses has been read.
        host.getExtension(TeaVMWasmGCHost.class).contributeToCodeGen((_, registry) -> {
            if (!unpatched.isEmpty()) {
                throw new IllegalStateException("QuickerLibrary patches " + unpatched
                        + ", which the viewer no longer uses: move or remove the patch");
            }
            registry.inlineIntrinsics().registerIntrinsic(trailingZeros, QuickerLibrary::trailingZeros);
        });
    }

    /** The one behind {@code java.util.zip.CRC32} takes a byte at a time. */
    private static void updateCrc(ClassHolder type, ClassHolderTransformerContext context) {
        ProgramEmitter body = newBody(type, context, "update", byte[].class, int.class, int.class, void.class);
        ValueEmitter self = body.var(0, type);
        self.setField(
                "v",
                body.invoke(
                        Crc32.class,
                        "update",
                        int.class,
                        self.getField("v", int.class),
                        body.var(1, byte[].class),
                        body.var(2, int.class),
                        body.var(3, int.class)));
        body.exit();
    }

    /** TeaVM's branches on the sign, which is random in a mesh. */
    private static void abs(ClassHolder type, ClassHolderTransformerContext context) {
        ProgramEmitter body = newBody(type, context, "abs", double.class, double.class);
        ValueEmitter bits = body.invoke(Double.class, "doubleToRawLongBits", long.class, body.var(1, double.class));
        body.invoke(Double.class, "longBitsToDouble", double.class, bits.bitAnd(body.constant(Long.MAX_VALUE)))
                .returnValue();
    }

    /** Each use of a weak reference is a call to JavaScript, which costs more than the array that it would save. */
    private static void recallTextures(ClassHolder type, ClassHolderTransformerContext context) {
        ProgramEmitter body = newBody(type, context, "recall", int.class, int.class, Texture[].class);
        body.var(0, type)
                .invokeSpecial("copy", Texture[].class, body.var(2, int.class))
                .returnValue();
    }

    /** Writes {@code 32 - clz((x - 1) & ~x)}, because Chromium on Arm calls out to C for WebAssembly's own {@code ctz}. */
    private static void trailingZeros(
            InvocationExpr call, WasmGCInlineIntrinsicContext context, WasmInstructionBuilder code) {
        code.i32Const(Integer.SIZE);
        context.generate(code, call.getArguments().getFirst());
        CachedValue bits = context.valueCache().create(WasmType.INT32, code);
        code.i32Const(1).intBinary(INT32, WasmIntBinaryOperation.SUB);
        code.append(bits).i32Const(-1).intBinary(INT32, WasmIntBinaryOperation.XOR);
        code.intBinary(INT32, WasmIntBinaryOperation.AND).intUnary(INT32, WasmIntUnaryOperation.CLZ);
        code.intBinary(INT32, WasmIntBinaryOperation.SUB);
        bits.release();
    }

    /** Starts a method's body anew. The last of {@code signature} is its result. */
    private static ProgramEmitter newBody(
            ClassHolder type, ClassHolderTransformerContext context, String name, Class<?>... signature) {
        MethodHolder method = type.getMethod(new MethodDescriptor(name, signature));
        Objects.requireNonNull(method, () -> type.getName() + " no longer has " + name);
        return ProgramEmitter.create(method, context.getHierarchy());
    }
}
