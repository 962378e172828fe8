package io.github.w3cs.proxy.build;

import io.github.w3cs.proxy.Architecture;
import io.github.w3cs.proxy.table.MethodTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Builds both DLLs for each processor, among the module's classes. One that is newer than its sources is kept. */
public final class DllBuilder {
    private DllBuilder() {}

    /** Takes the module's folder, and the processors if not all are wanted. */
    public static void main(String[] arguments) throws IOException {
        List<String> missing = WindowsCompiler.missingPackages();
        if (!missing.isEmpty()) {
            System.err.println("The Direct3D DLLs are not built, so games cannot be run or recorded. They need: "
                    + String.join(", ", missing));
            return;
        }
        List<Architecture> wanted = arguments.length == 1
                ? List.of(Architecture.values())
                : Stream.of(arguments).skip(1).map(Architecture::valueOf).toList();
        for (int version : MethodTable.VERSIONS) {
            build(Path.of(arguments[0]), version, wanted);
        }
    }

    private static void build(Path module, int version, List<Architecture> architectures) throws IOException {
        String name = "d3d" + version;
        Path sources = module.resolve("src/main/c");
        Path generated = Files.createDirectories(module.resolve("target/c").resolve(name));
        Path header = generated.resolve("methods.h");
        String wrappers = WrapperSource.of(new MethodTable(version));
        if (!Files.exists(header) || !Files.readString(header).equals(wrappers)) {
            Files.writeString(header, wrappers);
        }
        for (Architecture architecture : architectures) {
            String folder = architecture.name().toLowerCase(Locale.ROOT);
            Path dll = Files.createDirectories(module.resolve("target/classes/io/github/w3cs/proxy/" + folder))
                    .resolve(name + ".dll");
            if (!Files.exists(dll) || hasNewer(sources, dll) || hasNewer(header, dll)) {
                new WindowsCompiler(architecture, generated.resolve(folder))
                        .compile(
                                Files.readAllLines(sources.resolve("imports.txt")),
                                List.of(
                                        "-shared",
                                        "-DD3D=" + version,
                                        "-I" + generated,
                                        sources.resolve("dll.c").toString(),
                                        sources.resolve(name + ".def").toString(),
                                        "-o" + dll));
            }
        }
    }

    private static boolean hasNewer(Path sources, Path built) throws IOException {
        FileTime time = Files.getLastModifiedTime(built);
        try (Stream<Path> newer = Files.find(
                sources, 1, (_, attributes) -> attributes.lastModifiedTime().compareTo(time) > 0)) {
            return newer.findAny().isPresent();
        }
    }
}
