package io.github.w3cs.host;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to draw that the proxy does not see. Wine builds the earlier ones on the later, so the first counts. */
enum OtherApi {
    DIRECT3D_12("Direct3D 12", "d3d12.dll"),
    DIRECT3D_11("Direct3D 11", "d3d11.dll"),
    DIRECT3D_10("Direct3D 10", "d3d10"),
    DIRECTDRAW("DirectDraw or Direct3D 7", "ddraw.dll"),
    OPENGL("OpenGL", "opengl32.dll"),
    VULKAN("Vulkan", "vulkan-1.dll");

    private final String title;
    private final String dll;

    OtherApi(String title, String dll) {
        this.title = title;
        this.dll = dll;
    }

    /** Returns the one that a program with these DLLs would use. */
    static Optional<OtherApi> among(Set<String> libraries) {
        return Stream.of(values()).filter(api -> has(libraries, api.dll)).findFirst();
    }

    /** Returns the one that a running process has begun to use. An engine may load many, and then ask its user. */
    static Optional<OtherApi> usedBy(UnixProcess process) {
        Set<String> libraries = process.libraries();
        boolean hasDriver = has(libraries, "libgl.so") || has(libraries, "libegl.so") || has(libraries, "libvulkan");
        // Wine's own Direct3D 8 and 9 use OpenGL.
        return among(libraries).filter(api -> hasDriver && (api != OPENGL || !has(libraries, "wined3d.dll")));
    }

    private static boolean has(Set<String> libraries, String start) {
        return libraries.stream().anyMatch(name -> name.startsWith(start));
    }

    String explain(Program program) {
        return program.file() + " uses " + title + ", and only Direct3D 8 and 9 can be recorded;"
                + " see whether the game has a setting for one of them";
    }
}
