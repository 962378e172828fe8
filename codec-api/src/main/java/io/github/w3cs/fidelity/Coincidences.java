package io.github.w3cs.fidelity;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Vector3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The part of the audit which checks that equal positions stay equal, within a frame and from one to the next. */
final class Coincidences {
    /** The vertices of one draw, before and after the codec. */
    record Shown(Blob original, Blob decoded, int stride, long place) {}

    private record Point(long place, Vector3 original, Vector3 decoded) {
        boolean hasMoved() {
            return !original.equals(decoded);
        }

        double error() {
            return Math.max(
                    Math.abs((double) original.x() - decoded.x()),
                    Math.max(
                            Math.abs((double) original.y() - decoded.y()),
                            Math.abs((double) original.z() - decoded.z())));
        }
    }

    private List<Shown> before = List.of();
    private int numberBefore;

    Optional<String> difference(int number, List<Shown> shown) {
        List<Shown> last = number == numberBefore + 1 ? before : List.of();
        before = shown;
        numberBefore = number;
        Map<Long, Map<Vector3, Point>> moved = new HashMap<>();
        points(shown.stream().filter(draw -> !draw.original().equals(draw.decoded())))
                .filter(Point::hasMoved)
                .forEach(point -> moved.computeIfAbsent(point.place(), _ -> new HashMap<>())
                        .put(point.original(), point));
        Optional<String> parted = points(shown.stream().filter(draw -> moved.containsKey(draw.place())))
                .filter(point -> !point.equals(twin(moved, point)))
                .findFirst()
                .map(point -> "two vertices at " + point.original() + " have parted");
        // A point that must become more exact, as when the camera closes in, cannot also stay where it was.
        return parted.or(() -> points(last.stream().filter(draw -> moved.containsKey(draw.place())))
                .filter(point ->
                        !point.equals(twin(moved, point)) && twin(moved, point).error() >= point.error())
                .findFirst()
                .map(point ->
                        "the vertex at " + point.original() + " stands still, but has moved since the frame before"));
    }

    /** The moved point with the same original, or else the point itself. */
    private static Point twin(Map<Long, Map<Vector3, Point>> moved, Point point) {
        return moved.getOrDefault(point.place(), Map.of()).getOrDefault(point.original(), point);
    }

    private static Stream<Point> points(Stream<Shown> draws) {
        return draws.mapMulti((draw, points) -> {
            for (int at = 0; at < draw.original().size(); at += draw.stride()) {
                points.accept(new Point(draw.place(), position(draw.original(), at), position(draw.decoded(), at)));
            }
        });
    }

    /** Adding zero makes the two zeros one. */
    private static Vector3 position(Blob vertices, int at) {
        return new Vector3(
                vertices.floatAt(at) + 0f,
                vertices.floatAt(at + Float.BYTES) + 0f,
                vertices.floatAt(at + 2 * Float.BYTES) + 0f);
    }
}
