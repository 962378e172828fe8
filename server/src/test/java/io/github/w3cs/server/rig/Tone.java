package io.github.w3cs.server.rig;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Sound for a server to send. */
public final class Tone {
    public static final int HERTZ = 440;

    private static final int RATE = 48_000;

    private Tone() {}

    /** Returns a quarter of a second, so that a test which hears more has seen the server open its audio again. */
    public static InputStream onTheLeft() {
        ByteBuffer pcm = ByteBuffer.allocate(RATE / 4 * 2 * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int sample = 0; pcm.hasRemaining(); sample++) {
            pcm.putShort((short) (10_000 * Math.sin(2 * Math.PI * HERTZ * sample / RATE)))
                    .putShort((short) 0);
        }
        return new ByteArrayInputStream(pcm.array());
    }
}
