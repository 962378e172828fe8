package io.github.w3cs.viewer.compiler;

import io.github.w3cs.viewer.browser.Crcs;
import java.util.Objects;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * Gives new bodies to the methods of TeaVM's class library that slow the decoder most. A stand-in class cannot do that,
 * since the library comes first on the compiler's class path.
 */
public final class QuickerLibrary implements TeaVMPlugin {
    @Override
    public void install(TeaVMHost host) {
        host.add(QuickerLibrary::transform);
    }

    private static void transform(ClassHolder type, ClassHolderTransformerContext context) {
        if (type.getName().equals("com.jcraft.jzlib.CRC32")) {
            // It is behind java.util.zip.CRC32, and takes one byte at a time.
            ProgramEmitter body = newBody(type, context, "update", byte[].class, int.class, int.class, void.class);
            ValueEmitter self = body.var(0, type);
            self.setField(
                    "v",
                    body.invoke(
                            Crcs.class,
                            "crc32",
                            int.class,
                            self.getField("v", int.class),
                            body.var(1, byte[].class),
                            body.var(2, int.class),
                            body.var(3, int.class)));
            body.exit();
        } else if (type.getName().equals(Math.class.getName())) {
            // It branches on the sign, which is random in a mesh.
            ProgramEmitter body = newBody(type, context, "abs", double.class, double.class);
            ValueEmitter bits = body.invoke(Double.class, "doubleToRawLongBits", long.class, body.var(1, double.class));
            body.invoke(Double.class, "longBitsToDouble", double.class, bits.bitAnd(body.constant(Long.MAX_VALUE)))
                    .returnValue();
        }
    }

    /** Starts a method's body anew. The last of {@code signature} is its result. */
    private static ProgramEmitter newBody(
            ClassHolder type, ClassHolderTransformerContext context, String name, Class<?>... signature) {
        MethodHolder method = type.getMethod(new MethodDescriptor(name, signature));
        Objects.requireNonNull(method, () -> "TeaVM's " + type.getName() + " no longer has " + name);
        return ProgramEmitter.create(method, context.getHierarchy());
    }
}
