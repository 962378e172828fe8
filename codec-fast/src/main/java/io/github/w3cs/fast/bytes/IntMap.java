package io.github.w3cs.fast.bytes;

import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A map from non-zero ints that does not box its keys. It cannot be iterated, so its layout affects no result. */
public final class IntMap<V> {
    // Random, so that a stream cannot choose ids that all collide.
    private final int multiplier = new Random().nextInt() | 1;
    private int[] keys = new int[16];
    private @Nullable Object[] values = new Object[16];
    private int size;
    // No key lies outside these. Ids are mostly counters, so most keys of other maps are turned away at once.
    private int lowest = Integer.MAX_VALUE;
    private int highest = Integer.MIN_VALUE;

    @SuppressWarnings("unchecked")
    public @Nullable V get(int key) {
        return key < lowest || key > highest ? null : (V) values[find(key)];
    }

    public void put(int key, V value) {
        lowest = Math.min(lowest, key);
        highest = Math.max(highest, key);
        int at = find(key);
        values[at] = value;
        if (keys[at] == 0) {
            keys[at] = key;
            if (++size > keys.length / 2) {
                grow();
            }
        }
    }

    public void remove(int key) {
        int hole = find(key);
        if (keys[hole] == 0) {
            return;
        }
        int mask = keys.length - 1;
        for (int at = (hole + 1) & mask; keys[at] != 0; at = (at + 1) & mask) {
            if (((at - home(keys[at])) & mask) >= ((at - hole) & mask)) {
                keys[hole] = keys[at];
                values[hole] = values[at];
                hole = at;
            }
        }
        keys[hole] = 0;
        values[hole] = null;
        size--;
    }

    public void clear() {
        if (size > 0) {
            Arrays.fill(keys, 0);
            Arrays.fill(values, null);
            size = 0;
            lowest = Integer.MAX_VALUE;
            highest = Integer.MIN_VALUE;
        }
    }

    private int home(int key) {
        int mixed = key * multiplier;
        return ((mixed ^ (mixed >>> 16)) * 0x9E3779B1) >>> Integer.numberOfLeadingZeros(keys.length - 1);
    }

    private int find(int key) {
        int at = home(key);
        while (keys[at] != key && keys[at] != 0) {
            at = (at + 1) & (keys.length - 1);
        }
        return at;
    }

    private void grow() {
        int[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        keys = new int[2 * oldKeys.length];
        values = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != 0) {
                int at = find(oldKeys[i]);
                keys[at] = oldKeys[i];
                values[at] = oldValues[i];
            }
        }
    }
}
