package io.github.w3cs.inspect;

import io.github.w3cs.frame.Texture;
import java.util.Map;

/**
 * What a frame took on the wire, in bytes. A message is compressed as a whole, so a record is given its share of the
 * message, and geometry is charged to the first draw that uses it.
 */
public final class Cost {
    private final long total;
    private final float[] commands;
    private final Map<Integer, Double> textures;

    Cost(long total, float[] commands, Map<Integer, Double> textures) {
        this.total = total;
        this.commands = commands;
        this.textures = textures;
    }

    /** {@return the size of the frame's envelopes, with those of the reliable messages since the frame before} */
    public long total() {
        return total;
    }

    /** {@return what the command of this number, from 1, took for its state, geometry and call} */
    public double command(int number) {
        return commands[number - 1];
    }

    /** {@return what a texture of the frame has taken since it was made, with all its updates} */
    public double texture(Texture texture) {
        return textures.getOrDefault(texture.id(), 0.0);
    }
}
