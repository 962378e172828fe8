package io.github.w3cs.binding;

import static io.github.w3cs.device.D3dException.check;

import io.github.w3cs.d3d.TextureFormat;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.LockedRect;
import io.github.w3cs.frame.Rect;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where locks put resources in the program's memory. A trace records what was written as a {@code memcpy}. */
final class MappedMemory {
    private interface Writer {
        void write(long offset, byte[] data);
    }

    private record Mapping(Object resource, long size, Writer writer) {}

    private final TreeMap<Long, Mapping> mappings = new TreeMap<>(Long::compareUnsigned);
    private final IdentityHashMap<Object, Map<Object, Long>> bases = new IdentityHashMap<>(); // by owner, then part

    void map(long base, Buffer buffer, int offset) {
        long size = buffer.size() - Integer.toUnsignedLong(offset);
        add(base, buffer, new Mapping(buffer, size, (at, data) -> {
            // Programs lock more than a buffer has, and drivers let them.
            int length = (int) Math.min(data.length, size - at);
            buffer.lock((int) (offset + at), length, 0).put(data, 0, length);
            buffer.unlock();
        }));
    }

    /** Maps a rectangle of one image, or of the slices of a box. The driver's pitches need not be ours. */
    void map(long base, List<Image> slices, @Nullable Rect rect, int pitch, int slicePitch, int flags) {
        Image first = slices.getFirst();
        Rect area = rect == null
                ? first.bounds()
                : rect.isEmpty() ? new Rect(rect.left(), rect.top(), first.width(), first.height()) : rect;
        if (Contents.isPlanar(first.format())) {
            mapPlanes(base, first, pitch, flags);
            return;
        }
        if (first.format().hasHiddenBlocks()) {
            mapBlocks(base, first, flags);
            return;
        }
        int rows = first.format().blocks(area.height());
        int rowBytes = first.format().blocks(area.width()) * first.format().blockBytes();
        check(pitch >= rowBytes || (rows == 1 && pitch > 0), "the pitch of a lock is less than a row");
        long step = Math.max(pitch, rowBytes);
        long sliceStep = Math.max(slicePitch, rows * step);
        add(base, first.container(), new Mapping(first, slices.size() * sliceStep, (at, data) -> {
            for (long slice = at / sliceStep; slice < slices.size() && slice * sliceStep < at + data.length; slice++) {
                Image image = slices.get((int) slice);
                copyRows(data, at - slice * sliceStep, step, image.lockRect(area, flags), rows, rowBytes);
                image.unlockRect();
            }
        }));
    }

    /** Maps all of an image whose blocks Direct3D does not know of, so that its pitch and rectangles mean nothing. */
    private void mapBlocks(long base, Image image, int flags) {
        int size = (int) TextureFormat.DXT5.imageBytes(image.width(), image.height());
        add(base, image.container(), new Mapping(image, size, (at, data) -> {
            copyRows(data, at, size, image.lockRect(null, flags), 1, size);
            image.unlockRect();
        }));
    }

    private void mapPlanes(long base, Image image, int pitch, int flags) {
        check(pitch >= image.width(), "the pitch of a lock is less than a row");
        long size = (long) pitch * (image.height() + Math.ceilDiv(image.height(), 2));
        add(
                base,
                image.container(),
                new Mapping(image, size, (at, data) -> writePlanes(image, pitch, flags, at, data)));
    }

    /** Writes a part of an image of planar video. Its planes of colour follow that of Y, in YV12 at half the pitch. */
    static void writePlanes(Image image, int pitch, int flags, long at, byte[] data) {
        int parts = image.format() == Format.YV12 ? 2 : 1;
        LockedRect locked = image.lockRect(null, flags);
        copyRows(data, at, pitch, locked, image.height(), image.width());
        var rest = new LockedRect(
                locked.bits().position(locked.pitch() * image.height()).slice(), locked.pitch() / parts);
        copyRows(
                data,
                at - (long) pitch * image.height(),
                Math.max(1, pitch / parts),
                rest,
                parts * Math.ceilDiv(image.height(), 2),
                2 / parts * Math.ceilDiv(image.width(), 2));
        image.unlockRect();
    }

    /** Copies the parts of rows that data covers, which starts at an offset from the first row. */
    private static void copyRows(byte[] data, long at, long step, LockedRect locked, int rows, int rowBytes) {
        for (long row = Math.max(0, at / step); row < rows && row * step < at + data.length; row++) {
            long from = Math.max(at, row * step);
            long to = Math.min(at + data.length, row * step + rowBytes);
            if (from < to) {
                locked.bits().put((int) (row * locked.pitch() + from - row * step), data, (int) (from - at), (int)
                        (to - from));
            }
        }
    }

    /** Maps a part of something that was not made, so that what is written to it is dropped. */
    void ignore(long base, Object missing) {
        add(base, missing, new Mapping(base, 1, (at, data) -> {}));
    }

    void write(long address, byte[] data) {
        Map.Entry<Long, Mapping> entry = mappings.floorEntry(address);
        if (entry == null
                || Long.compareUnsigned(
                                address - entry.getKey(), entry.getValue().size())
                        >= 0) {
            throw D3dException.invalid("it writes to memory that no lock has mapped");
        }
        if (data.length > 0) {
            entry.getValue().writer().write(address - entry.getKey(), data);
        }
    }

    void forget(Object owner) {
        Map<Object, Long> parts = bases.remove(owner);
        if (parts != null) {
            parts.forEach(this::remove);
        }
    }

    private void add(long base, Object owner, Mapping mapping) {
        Long before = bases.computeIfAbsent(owner, _ -> new HashMap<>()).put(mapping.resource(), base);
        if (before != null) {
            remove(mapping.resource(), before);
        }
        if (mapping.size() > 0) {
            mappings.put(base, mapping);
        }
    }

    private void remove(Object resource, long base) {
        mappings.computeIfPresent(base, (_, mapping) -> mapping.resource().equals(resource) ? null : mapping);
    }
}
