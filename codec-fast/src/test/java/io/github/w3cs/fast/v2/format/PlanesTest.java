package io.github.w3cs.fast.v2.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlanesTest {
    private static final Shape SHAPE = new Shape(3, Shape.BYTES, 4, 1, 2);

    @Test
    void noSeriesOfRigsChangesTheRows() {
        Random random = new Random(1);
        for (int rows : new int[] {1, 15, 16, 100, 5000}) {
            byte[] bytes = pairedRows(random, rows);
            Planes planes = Planes.of(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), SHAPE);
            for (int turn = 0; turn < 40; turn++) {
                int field = random.nextInt(SHAPE.fields());
                int kind = random.nextInt(3);
                Rig rig = kind == 0 ? null : shuffledRig(random, rows, kind == 1 ? 2 : 3);
                boolean linedUp = planes.lineUp(field, rig);
                assertThat(linedUp).isEqualTo(kind == 0 || (kind == 1 && rows >= 16));
                for (int place = 0; linedUp && rig != null && place < rig.order.length; place++) {
                    assertThat(planes.array(field)[planes.plane(field, 0) + place])
                            .isEqualTo(planes.word(field, 0, rig.order[place]));
                }
                assertThat(planes.toBytes()).isEqualTo(bytes);
            }
        }
    }

    /** Each odd row repeats the one before. */
    private static byte[] pairedRows(Random random, int rows) {
        int stride = Integer.BYTES * SHAPE.stride();
        byte[] bytes = new byte[rows * stride];
        random.nextBytes(bytes);
        for (int row = 1; row < rows; row += 2) {
            System.arraycopy(bytes, (row - 1) * stride, bytes, row * stride, stride);
        }
        return bytes;
    }

    /** A rig that calls each run of so many rows twins. */
    private static Rig shuffledRig(Random random, int rows, int run) {
        int[] twins = new int[rows];
        for (int row = 0; row < rows; row++) {
            twins[row] = row % run == 0 ? row : row - 1;
        }
        Rig rig = Rig.ofTwins(twins);
        for (int place = rig.order.length - 1; place > 0; place--) {
            int other = random.nextInt(place + 1);
            int row = rig.order[place];
            rig.order[place] = rig.order[other];
            rig.order[other] = row;
        }
        return rig;
    }
}
