package io.github.w3cs.proxy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A processor that Windows programs are built for. A program loads only DLLs of its own. */
public enum Architecture {
    /** 32-bit x86, which nearly all Direct3D 8 and 9 games are. */
    X86(0x14C),
    /** 64-bit x86. */
    X86_64(0x8664),
    /** 64-bit Arm. */
    ARM64(0xAA64);

    private final int machine;

    Architecture(int machine) {
        this.machine = machine;
    }

    /** {@return the one that the {@code Machine} field of a program's header names, if it is one of these} */
    public static Optional<Architecture> ofMachine(int machine) {
        return Arrays.stream(values()).filter(each -> each.machine == machine).findAny();
    }

    /** {@return the bytes of {@code d3d9.dll} or {@code d3d8.dll}, or nothing if W3CS was built without a C compiler} */
    public Optional<byte[]> dll(String name) {
        try (InputStream in = Architecture.class.getResourceAsStream(name().toLowerCase(Locale.ROOT) + "/" + name)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
