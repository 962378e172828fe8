package io.github.w3cs.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The tables of the two ways to make frames: recording calls, and importing a trace. */
final class DeviceReport {

    private DeviceReport() {}

    static void imports(List<String> scenes) throws IOException {
        Table table = new Table("Importing a Direct3D 9 trace through the API", "Scene", "Calls a frame", "ms a frame");
        for (String scene : scenes) {
            if (Scenes.GENERATED.contains(scene)) {
                Jmh run = Jmh.run(ImportBenchmark.class, "replay", Map.of("scene", scene));
                table.row(scene, Math.round(run.ratio("calls", "frames")), run.millis("nanos"));
            }
        }
    }

    static void times(List<String> scenes) throws IOException {
        Table table =
                new Table("Recording through Direct3D 9, per frame on the caller's thread", "Scene", "ms", "CPU ms");
        for (String scene : scenes) {
            Jmh run = Jmh.run(DeviceBenchmark.class, "record", Map.of("scene", scene));
            table.row(Scenes.label(scene), run.millis("nanos"), run.millis("cpuNanos"));
        }
    }
}
