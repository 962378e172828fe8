package io.github.w3cs.host;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.w3cs.proxy.Architecture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the header of a Windows program or DLL says. The offsets are those of Microsoft's PE format.
 *
 * @param architecture null for a batch file
 * @param imports the DLLs that are loaded with it, in lower case
 */
record Program(Path file, @Nullable Architecture architecture, boolean isDll, Set<String> imports) {
    private static final short DOS_MAGIC = 'M' | 'Z' << 8;
    private static final int PE_MAGIC = 'P' | 'E' << 8;
    private static final int ELF_MAGIC = 0x7F | 'E' << 8 | 'L' << 16 | 'F' << 24;
    private static final short PE32_PLUS = 0x20B;
    private static final int PE_OFFSET_AT = 0x3C;
    private static final int FILE_IS_DLL = 0x2000;
    private static final int FILE_HEADER_BYTES = 24;
    private static final int SECTION_BYTES = 40;
    private static final int IMPORT_BYTES = 20;
    private static final int MOST_IMPORTS = 256;
    private static final int LONGEST_NAME = 64;

    /** Reads a program that can be started, or says what else the file is. */
    static Program ofGame(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a Windows program");
        } else if (Files.isRegularFile(file) && file.toString().matches("(?is).*\\.(bat|cmd)")) {
            return new Program(file, null, false, Set.of());
        }
        Program program = read(file);
        if (program.isDll) {
            throw new IOException(file + " is a DLL, not a Windows program that can be started");
        }
        return program;
    }

    /** Returns whether it is for this kind of processor. If not, WINE names an emulator, with a prefix of its own. */
    boolean isNative() {
        return architecture == null
                || (architecture == Architecture.ARM64)
                        == System.getProperty("os.arch").equals("aarch64");
    }

    Path folder() {
        return file.toAbsolutePath().resolveSibling("");
    }

    static Program read(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException(file + " is not a Windows program");
        }
        try (FileChannel bytes = FileChannel.open(file)) {
            ByteBuffer dos = at(bytes, 0, PE_OFFSET_AT + Integer.BYTES);
            if (dos.getShort(0) != DOS_MAGIC) {
                throw new IOException(file + " is not a Windows program"
                        + (dos.getInt(0) == ELF_MAGIC ? ", but a Linux one" : ": it has no PE header"));
            }
            long start = Integer.toUnsignedLong(dos.getInt(PE_OFFSET_AT));
            ByteBuffer header = at(bytes, start, FILE_HEADER_BYTES);
            if (header.getInt(0) != PE_MAGIC) {
                throw new IOException(
                        file + " is not a Windows program of 32 or 64 bits: it is for DOS or Windows 3, or cut short");
            }
            int machine = header.getChar(4);
            Architecture architecture = Architecture.ofMachine(machine)
                    .orElseThrow(() -> new IOException(file + " is for a processor that has no proxy DLL (PE machine 0x"
                            + Integer.toHexString(machine) + ")"));
            ByteBuffer optional = at(bytes, start + FILE_HEADER_BYTES, 128);
            ByteBuffer sections =
                    at(bytes, start + FILE_HEADER_BYTES + header.getChar(20), header.getChar(6) * SECTION_BYTES);
            int importTable = optional.getInt(optional.getShort(0) == PE32_PLUS ? 120 : 104);
            return new Program(
                    file, architecture, (header.getChar(22) & FILE_IS_DLL) != 0, imports(bytes, sections, importTable));
        }
    }

    private static Set<String> imports(FileChannel bytes, ByteBuffer sections, int table) throws IOException {
        Set<String> names = new HashSet<>();
        ByteBuffer entries = at(bytes, offsetOf(table, sections), MOST_IMPORTS * IMPORT_BYTES);
        for (int nameAt = 12; nameAt < entries.limit() && entries.getInt(nameAt) != 0; nameAt += IMPORT_BYTES) {
            byte[] name = at(bytes, offsetOf(entries.getInt(nameAt), sections), LONGEST_NAME)
                    .array();
            names.add(new String(name, ISO_8859_1).replaceFirst("(?s)\0.*", "").toLowerCase(Locale.ROOT));
        }
        return names;
    }

    /** Returns where in the file an address of the loaded program comes from, or -1. */
    private static long offsetOf(int address, ByteBuffer sections) {
        for (int at = 0; at < sections.limit(); at += SECTION_BYTES) {
            long inside = Integer.toUnsignedLong(address - sections.getInt(at + 12));
            if (inside < Integer.toUnsignedLong(sections.getInt(at + 16))) {
                return Integer.toUnsignedLong(sections.getInt(at + 20)) + inside;
            }
        }
        return -1;
    }

    /** What lies outside the file reads as zeros, which no header accepts and which end every table. */
    private static ByteBuffer at(FileChannel bytes, long offset, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
        if (offset >= 0) {
            bytes.read(buffer, offset);
        }
        return buffer.clear();
    }
}
