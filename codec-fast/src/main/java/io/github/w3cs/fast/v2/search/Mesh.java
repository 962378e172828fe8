package io.github.w3cs.fast.v2.search;

import io.github.w3cs.fast.v2.format.Entry;
import io.github.w3cs.fast.v2.format.Planes;
import io.github.w3cs.fast.v2.format.Rig;
import io.github.w3cs.fast.v2.format.Shape;
import io.github.w3cs.fast.v2.format.VertexEntry;
import io.github.w3cs.frame.Indices;
import io.github.w3cs.frame.VertexLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The kept poses of one mesh: blobs with the same layout, length and indices, whatever buffer they came in. */
public final class Mesh {
    private static final int SPANS = 14;

    /** Most poses are known to be too far off after so many spans. */
    private static final int GLANCE = 4;

    private static final int MOST_POSES = 1024;

    /** What tells one mesh from others. */
    public record Key(
            VertexLayout layout, int vertices, @Nullable Indices indices) {}

    public final Key key;

    final VertexFormat format;

    /** The poses, oldest first, and their signatures end to end. */
    private final List<VertexEntry> poses = new ArrayList<>(1);

    private float[] signatures = new float[SPANS];

    /** What has been learned about each field. */
    final RigState[] fields;

    /** Blobs planned so far, for trying the less successful predictors now and then. */
    int planned;

    boolean prefersElements;

    /** Whether a second blob has proved to be another pose, and no other slice of one surface. */
    boolean isAnimated;

    /** How many more of the recent contests a matrix has won than a plain blend, up to two. */
    int affineLead;

    public Mesh(Key key, VertexFormat format) {
        this.key = key;
        this.format = format;
        fields = new RigState[format.fields()];
        Arrays.setAll(fields, field -> new RigState());
    }

    public Shape shape() {
        return format.shape;
    }

    public void add(VertexEntry entry) {
        if (poses.size() == MOST_POSES) {
            remove(poses.get(0));
        }
        int at = SPANS * poses.size();
        signatures = at < signatures.length ? signatures : Arrays.copyOf(signatures, 2 * at);
        System.arraycopy(signature(entry.planes), 0, signatures, at, SPANS);
        poses.add(entry);
    }

    /** Forgets a pose, and says whether any is left. */
    public boolean remove(VertexEntry entry) {
        int index = poses.indexOf(entry);
        if (index >= 0) {
            poses.remove(index);
            System.arraycopy(
                    signatures, SPANS * (index + 1), signatures, SPANS * index, SPANS * (poses.size() - index));
        }
        return !poses.isEmpty();
    }

    /** Adds to {@code unsent} the rigs that this mesh has learned and that cannot be named. */
    public void collectRigs(Predicate<Entry> nameable, List<Rig> unsent) {
        for (RigState state : fields) {
            Rig current = state.current();
            if (current != null && current.links() > 0) {
                Rig rig = state.entry(nameable);
                if (!nameable.test(rig) && !unsent.contains(rig)) {
                    unsent.add(rig);
                }
            }
        }
    }

    public boolean hasPose(Predicate<Entry> nameable) {
        for (int pose = poses.size() - 1; pose >= 0; pose--) {
            if (nameable.test(poses.get(pose))) {
                return true;
            }
        }
        return false;
    }

    /** The poses most like the source, however it is placed and turned; the nearest first. */
    VertexEntry[] nearest(Source source, int most, Predicate<Entry> nameable) {
        float[] wanted = signature(source.planes);
        VertexEntry[] best = new VertexEntry[most];
        float[] distances = new float[most];
        int count = 0;
        for (int pose = poses.size() - 1; pose >= 0; pose--) {
            float distance = 0;
            float farthest = count < most ? Float.POSITIVE_INFINITY : distances[most - 1];
            for (int i = 0; i < SPANS && !(i == GLANCE && distance >= farthest); i += 2) {
                distance += Math.abs(wanted[i] - signatures[SPANS * pose + i])
                        + Math.abs(wanted[i + 1] - signatures[SPANS * pose + i + 1]);
            }
            if ((count < most || distance < distances[most - 1]) && nameable.test(poses.get(pose))) {
                int place = Math.min(count, most - 1);
                for (; place > 0 && distance < distances[place - 1]; place--) {
                    best[place] = best[place - 1];
                    distances[place] = distances[place - 1];
                }
                best[place] = poses.get(pose);
                distances[place] = distance;
                count = Math.min(count + 1, most);
            }
        }
        return Arrays.copyOf(best, count);
    }

    /** Distances between fixed pairs of vertices, which no rigid motion changes. */
    private static float[] signature(Planes planes) {
        int rows = planes.rows;
        float[] spans = new float[SPANS];
        for (int span = 0; span < SPANS; span++) {
            int from = (int) ((2L * span + 1) * rows / (2 * SPANS));
            int to = (int) ((from + rows * (3L + span % 5) / 11) % rows);
            double sum = 0;
            for (int lane = 0; lane < 3; lane++) {
                double gap = planes.coordinate(from, lane) - planes.coordinate(to, lane);
                sum += gap * gap;
            }
            spans[span] = (float) Math.sqrt(sum);
        }
        return spans;
    }
}
