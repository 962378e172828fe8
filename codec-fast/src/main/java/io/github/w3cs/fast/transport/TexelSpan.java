package io.github.w3cs.fast.transport;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.fast.bytes.Bytes;
import io.github.w3cs.fast.bytes.Output;
import io.github.w3cs.wire.Rule;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Texels within a payload, and the filter that makes them easier for Zstandard.
 *
 * @param offset where they start
 * @param length their size
 * @param filter the number of the filter
 * @param width texels in a row
 */
public record TexelSpan(int offset, int length, int filter, int width) {
    private static final int BYTES = 12;
    private static final int PLANES = 1;
    private static final int CHANNELS = 4;
    private static final int GREEN = 1;

    /** For the block filters, from 2: where each field of a block starts, and then the block's size. */
    private static final int[][] BLOCK_FIELDS = {{0, 4, 8}, {0, 2, 8, 12, 16}};

    /** A shorter span does not win back its own description. */
    private static final int SHORTEST = 512;

    /** Returns the span of a mip level at offset 0, or null if no filter helps it. Sixteen-bit texels gain nothing. */
    public static @Nullable TexelSpan of(TextureFormat format, int width, int length) {
        int filter = format.blockEdge() > 1
                ? PLANES + format.blockBytes() / 8
                : format.blockBytes() == CHANNELS ? PLANES : 0;
        return filter == 0 || length < SHORTEST ? null : new TexelSpan(0, length, filter, width);
    }

    public TexelSpan movedBy(int bytes) {
        return new TexelSpan(offset + bytes, length, filter, width);
    }

    static void write(List<TexelSpan> spans, Output out) {
        out.putInt(spans.size());
        spans.forEach(span -> out.putInt(span.offset)
                .putInt(span.length)
                .putShort(span.filter)
                .putShort(span.width));
    }

    static int sizeOf(List<TexelSpan> spans) {
        return Integer.BYTES + BYTES * spans.size();
    }

    /** Reads and checks the spans of a payload that expands to {@code size} bytes. */
    static List<TexelSpan> read(Output packed, int start, int size) throws W3csException {
        byte[] bytes = packed.array();
        long room = (long) packed.size() - start - Integer.BYTES;
        if (room < 0 || Bytes.unsigned(Bytes.getInt(bytes, start)) * BYTES > room) {
            throw new W3csException(Rule.TEXEL_FILTER, "the message ends inside its spans of texels");
        }
        List<TexelSpan> spans = new ArrayList<>();
        int end = 0;
        for (int left = Bytes.getInt(bytes, start), at = start + Integer.BYTES; left > 0; left--, at += BYTES) {
            int filter = Bytes.getInt(bytes, at + 8);
            TexelSpan span =
                    new TexelSpan(Bytes.getInt(bytes, at), Bytes.getInt(bytes, at + 4), filter & 0xFFFF, filter >>> 16);
            int unit = span.unit();
            if (span.offset < end
                    || span.length < 0
                    || span.length > size - span.offset
                    || unit == 0
                    || span.length % unit != 0) {
                throw new W3csException(
                        Rule.TEXEL_FILTER, span + " overlaps another, overruns, or does not suit its filter");
            }
            end = span.offset + span.length;
            spans.add(span);
        }
        return spans;
    }

    /** The size of a row or block, or 0 for an unknown filter. */
    private int unit() {
        int blocks = filter - PLANES - 1;
        if (blocks >= 0 && blocks < BLOCK_FIELDS.length) {
            return BLOCK_FIELDS[blocks][BLOCK_FIELDS[blocks].length - 1];
        }
        return filter == PLANES ? CHANNELS * width : 0;
    }

    /** Filters the span in place, or undoes that. */
    void apply(byte[] payload, boolean undo) {
        byte[] from = Arrays.copyOfRange(payload, offset, offset + length);
        if (filter != PLANES) {
            shuffle(from, payload, undo);
        } else if (undo) {
            joinPlanes(from, payload);
        } else {
            splitPlanes(from, payload);
        }
    }

    private void shuffle(byte[] from, byte[] to, boolean undo) {
        int[] fields = BLOCK_FIELDS[filter - PLANES - 1];
        int block = unit();
        for (int field = 0, gathered = 0; field < fields.length - 1; field++) {
            for (int start = 0; start < length; start += block) {
                for (int at = start + fields[field]; at < start + fields[field + 1]; at++, gathered++) {
                    to[offset + (undo ? at : gathered)] = from[undo ? gathered : at];
                }
            }
        }
    }

    private void splitPlanes(byte[] texels, byte[] to) {
        int plane = length / CHANNELS;
        for (int channel = 0; channel < CHANNELS; channel++) {
            for (int row = 0; row < plane; row += width) {
                for (int x = 0, at = CHANNELS * row + channel; x < width; x++, at += CHANNELS) {
                    to[offset + channel * plane + row + x] = (byte) (texels[at] - predict(texels, at, x > 0, row > 0));
                }
            }
        }
        addGreen(to, offset, -1);
    }

    private void joinPlanes(byte[] planes, byte[] to) {
        int plane = length / CHANNELS;
        addGreen(planes, 0, 1);
        for (int row = 0; row < plane; row += width) {
            for (int x = 0, at = offset + CHANNELS * row; x < width; x++) {
                for (int channel = 0; channel < CHANNELS; channel++, at++) {
                    to[at] = (byte) (planes[channel * plane + row + x] + predict(to, at, x > 0, row > 0));
                }
            }
        }
    }

    /** Red and blue mostly change as green does. */
    private void addGreen(byte[] planes, int start, int sign) {
        int plane = length / CHANNELS;
        for (int at = start; at < start + plane; at++) {
            int green = sign * planes[at + GREEN * plane];
            planes[at] = (byte) (planes[at] + green);
            planes[at + 2 * plane] = (byte) (planes[at + 2 * plane] + green);
        }
    }

    private int predict(byte[] texels, int at, boolean hasLeft, boolean hasUp) {
        return Bytes.gradient(texels, at, hasLeft ? CHANNELS : 0, hasUp ? CHANNELS * width : 0);
    }
}
