package io.github.w3cs.render.pipeline;

import io.github.w3cs.d3d.Binary16;
import io.github.w3cs.d3d.TextureFormat;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes a format whose name lists its fields from the highest bit down, such as {@code X8L8V8U8} or {@code G16R16F}. */
final class TexelFields {
    private static final Pattern FIELD = Pattern.compile("([A-Z])(\\d+)");
    private static final Map<TextureFormat, TexelFields> ALL = new EnumMap<>(TextureFormat.class);

    static {
        for (TextureFormat format : TextureFormat.values()) {
            if (!format.isBasic()) {
                ALL.put(format, new TexelFields(format));
            }
        }
    }

    private record Field(int firstBit, int bits, boolean signed) {}

    /** Red, green, blue and alpha. */
    private final @Nullable Field[] channels = new Field[4];

    final boolean isWide;
    private final boolean floating;
    /** A colour that a format lacks is 1, except in the format that has only alpha. */
    private final float absent;

    TexelFields(TextureFormat format) {
        String name = format.name();
        floating = name.endsWith("F");
        absent = format == TextureFormat.A8 ? 0 : 1;
        int firstBit = Byte.SIZE * format.blockBytes();
        for (Matcher part = FIELD.matcher(name); part.find(); ) {
            int bits = Integer.parseInt(part.group(2));
            firstBit -= bits;
            int bump = "UVWQ".indexOf(part.group(1));
            int channel = Math.max(bump, "RGBA".indexOf(part.group(1)));
            var field = new Field(firstBit, bits, bump >= 0);
            if (channel >= 0) {
                channels[channel] = field;
            } else if (part.group(1).equals("L")) {
                Arrays.fill(channels, 0, 3, field); // U and V come later, and take red and green back
            }
        }
        isWide = Arrays.stream(channels)
                .anyMatch(field -> field != null && (field.bits() != Byte.SIZE || field.signed()));
    }

    /** Returns the fields of a format, or null for a basic one, which has a faster decoder. */
    static @Nullable TexelFields of(TextureFormat format) {
        return ALL.get(format);
    }

    boolean hasAlpha() {
        return channels[3] != null;
    }

    /** Returns a channel of the texel at a byte offset. */
    float read(byte[] bytes, int at, int channel) {
        Field field = channels[channel];
        if (field == null) {
            return channel == 3 ? 1 : absent;
        }
        long gathered = 0;
        for (int i = (field.firstBit() + field.bits() - 1) / Byte.SIZE; i >= field.firstBit() / Byte.SIZE; i--) {
            gathered = gathered << Byte.SIZE | (bytes[at + i] & 0xFF);
        }
        int spare = Integer.SIZE - field.bits();
        int atTop = (int) (gathered >> field.firstBit() % Byte.SIZE) << spare;
        if (floating) {
            return Float.intBitsToFloat(spare == 0 ? atTop : Binary16.widen(atTop >>> spare));
        }
        return field.signed()
                ? Math.max(-1, (atTop >> spare) / (float) (Integer.MAX_VALUE >> spare))
                : (atTop >>> spare) / (float) (-1 >>> spare);
    }

    /** Sets a channel of the texel at a byte offset, whose bits are still 0. Numbers must not be signed integers. */
    void write(byte[] bytes, int at, int channel, float value) {
        Field field = channels[channel];
        if (field == null) {
            return;
        }
        int word = Float.floatToRawIntBits(value);
        long bits = !floating
                ? Math.round(Math.max(0, Math.min(value, 1)) * (double) ((1 << field.bits()) - 1))
                : field.bits() == Float.SIZE ? word & 0xFFFFFFFFL : Binary16.narrow(word);
        bits <<= field.firstBit() % Byte.SIZE;
        for (int i = at + field.firstBit() / Byte.SIZE; bits != 0; i++, bits >>>= Byte.SIZE) {
            bytes[i] |= (byte) bits;
        }
    }

    int argb(byte[] bytes, int at) {
        int argb = 0;
        for (int i = 0; i < 4; i++) {
            argb = argb << Byte.SIZE | Math.round(255 * Math.max(0, Math.min(read(bytes, at, (i + 3) % 4), 1)));
        }
        return argb;
    }
}
