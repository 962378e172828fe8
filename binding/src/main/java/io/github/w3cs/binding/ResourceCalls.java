package io.github.w3cs.binding;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.IndexFormat;
import io.github.w3cs.d3d.TextureFilter;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.Buffer;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Image;
import io.github.w3cs.device.core.Lock;
import io.github.w3cs.device.core.MipTexture;
import io.github.w3cs.device.core.Pool;
import io.github.w3cs.frame.Rect;
import io.github.w3cs.frame.Texture;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Replays the calls that make, fill, copy and release buffers, textures and surfaces. */
final class ResourceCalls {
    private final ComObjects objects;
    private final MappedMemory mapped;

    ResourceCalls(ComObjects objects, MappedMemory mapped) {
        this.objects = objects;
        this.mapped = mapped;
    }

    void addTo(CallTable table) {
        table.on("::QueryInterface", call -> objects.put(call.get(2), objects.find(call.get(0))));
        table.on("::Release", objects::release);
        table.on(
                "memcpy", call -> mapped.write(call.get(0).number(), call.get(1).bytes()));
        addBuffers(table);
        addTextures(table);
        addCopies(table);
    }

    private void addBuffers(CallTable table) {
        table.onDevice(
                "CreateVertexBuffer",
                (replica, call) -> objects.create(
                        call.get(5),
                        call.get(1).number(),
                        () -> replica.device.createVertexBuffer(
                                call.word(1), call.word(2), call.word(3), pool(call, 4))));
        table.onDevice(
                "CreateIndexBuffer",
                (replica, call) -> objects.create(
                        call.get(5),
                        call.get(1).number(),
                        () -> replica.device.createIndexBuffer(
                                call.word(1), call.word(2), call.get(3).named(IndexFormat.values()), pool(call, 4))));
        table.on("::Lock", call -> {
            long base = call.get(3).target().number();
            if (!ignores(call, base)) {
                mapped.map(base, objects.get(call.get(0), Buffer.class), call.word(1));
            }
        });
    }

    private void addTextures(CallTable table) {
        table.onDevice(
                "CreateTexture",
                (replica, call) -> objects.create(call.get(7), imageBytes(call, 5), () -> {
                    if (call.arguments.length > 8 && !call.get(8).isNull()) {
                        throw D3dException.unsupported("a shared texture");
                    }
                    return replica.device.createTexture(
                            call.word(1), call.word(2), call.word(3), call.word(4), format(call, 5), pool(call, 6));
                }));
        table.onDevice(
                "CreateCubeTexture",
                (replica, call) -> objects.create(
                        call.get(6),
                        bytes(call, 4, call.word(1), call.word(1), 6),
                        () -> replica.device.createCubeTexture(
                                call.word(1), call.word(2), call.word(3), format(call, 4), pool(call, 5))));
        table.onDevice(
                "CreateVolumeTexture",
                (replica, call) -> objects.create(
                        call.get(8),
                        bytes(call, 6, call.word(1), call.word(2), call.word(3)),
                        () -> replica.device.createVolumeTexture(
                                call.word(1),
                                call.word(2),
                                call.word(3),
                                call.word(4),
                                call.word(5),
                                format(call, 6),
                                pool(call, 7))));
        table.onDevice(
                "CreateOffscreenPlainSurface CreateOffscreenPlainSurfaceEx",
                (replica, call) -> objects.create(
                        call.get(5),
                        imageBytes(call, 3),
                        () -> replica.version9()
                                .createOffscreenPlainSurface(
                                        call.word(1), call.word(2), format(call, 3), pool(call, 4))));
        table.onDevice(
                "CreateImageSurface",
                (replica, call) -> objects.create(
                        call.get(4),
                        imageBytes(call, 3),
                        () -> replica.version8().createImageSurface(call.word(1), call.word(2), format(call, 3))));
        table.on(
                "::GetSurfaceLevel",
                call -> objects.put(
                        call.get(2), orMissing(call, () -> texture(call).level(call.word(1)))));
        table.on("::GetCubeMapSurface", call -> objects.put(call.get(3), orMissing(call, () -> face(call))));
        table.on(
                "::GetVolumeLevel",
                call -> objects.put(
                        call.get(2), orMissing(call, () -> texture(call).level(call.word(1)))));
        table.on("::GetContainer", call -> {
            if (objects.find(call.get(0)) instanceof Image image) {
                objects.put(
                        call.get(2),
                        image.container().isTexture() ? image.container() : objects.chainOf(image, call.get(2)));
            }
        });
        table.on(
                "Texture::LockRect",
                call -> lockRect(call, 2, () -> texture(call).level(call.word(1))));
        table.on("Surface::LockRect", call -> lockRect(call, 1, () -> objects.get(call.get(0), Image.class)));
        table.on("CubeTexture::LockRect", call -> lockRect(call, 3, () -> face(call)));
        table.on(
                "VolumeTexture::LockBox",
                call -> lockBox(call, 2, () -> texture(call).level(call.word(1))));
        table.on("Volume::LockBox", call -> lockBox(call, 1, () -> image(call, 0)));
        table.on("::SetLOD", call -> ifMade(call, texture -> texture.setLod(call.word(1))));
        table.on(
                "Texture::AddDirtyRect",
                call -> ifMade(call, texture -> texture.addDirtyRect(0, Structs.rectOrNull(call.get(1)))));
        table.on(
                "CubeTexture::AddDirtyRect",
                call -> ifMade(call, texture -> texture.addDirtyRect(call.word(1), Structs.rectOrNull(call.get(2)))));
        table.on(
                "::AddDirtyBox",
                call -> ifMade(call, texture -> {
                    Value box = call.get(1);
                    int back = box.isNull()
                            ? texture.layers().depth()
                            : box.target().get(5).word();
                    for (int slice = box.isNull() ? 0 : box.target().get(4).word(); slice < back; slice++) {
                        texture.addDirtyRect(slice, Structs.rectOrNull(box));
                    }
                }));
        table.onDevice(
                "EvictManagedResources ResourceManagerDiscardBytes",
                (replica, call) -> replica.device.evictManagedResources());
        // Levels are made when a draw needs them.
        table.on("::GenerateMipSubLevels", call -> {});
    }

    private void addCopies(CallTable table) {
        table.onDevice(
                "UpdateTexture",
                (replica, call) -> replica.device.updateTexture(
                        objects.get(call.get(1), MipTexture.class), objects.get(call.get(2), MipTexture.class)));
        table.onDevice(
                "UpdateSurface",
                (replica, call) -> replica.version9()
                        .updateSurface(
                                image(call, 1),
                                Structs.rectOrNull(call.get(2)),
                                image(call, 3),
                                point(call.get(4), 0),
                                point(call.get(4), 1)));
        table.onDevice(
                "StretchRect",
                (replica, call) -> replica.version9()
                        .stretchRect(
                                image(call, 1),
                                Structs.rectOrNull(call.get(2)),
                                image(call, 3),
                                Structs.rectOrNull(call.get(4)),
                                call.get(5).named(TextureFilter.values())));
        table.onDevice(
                "ColorFill",
                (replica, call) ->
                        replica.version9().colorFill(image(call, 1), Structs.rectOrNull(call.get(2)), call.word(3)));
        table.onDevice("CopyRects", (replica, call) -> {
            Value rects = call.get(2);
            for (int i = 0; i < Math.max(1, rects.size()); i++) {
                Rect rect = rects.size() == 0 ? image(call, 1).bounds() : Structs.rect(rects.get(i));
                Value to = call.get(5).isNull() ? null : call.get(5).get(i);
                replica.version8()
                        .copyRects(
                                image(call, 1),
                                rect,
                                image(call, 4),
                                to == null ? rect.left() : to.get(0).word(),
                                to == null ? rect.top() : to.get(1).word());
            }
            if (!rects.isNull() && call.word(3) > rects.size()) {
                throw D3dException.unsupported("copying several rectangles, of which apitrace records only the first,");
            }
        });
    }

    private void lockRect(Call call, int out, Supplier<Image> image) {
        Value locked = call.get(out).target();
        long base = locked.get(1).number();
        lock(
                call,
                out,
                base,
                () -> mapped.map(
                        base,
                        List.of(image.get()),
                        Structs.rectOrNull(call.get(out + 1)),
                        locked.get(0).word(),
                        0,
                        call.word(out + 2)));
    }

    /** Maps a box of the level of a volume that starts with a slice. */
    private void lockBox(Call call, int out, Supplier<Image> firstSlice) {
        Value locked = call.get(out).target();
        long base = locked.get(2).number();
        lock(call, out, base, () -> {
            List<Image> slices = firstSlice.get().container().levelOf(firstSlice.get());
            Value box = call.get(out + 1);
            mapped.map(
                    base,
                    Structs.slices(box, slices),
                    Structs.rectOrNull(box),
                    locked.get(0).word(),
                    locked.get(1).word(),
                    call.word(out + 2));
        });
    }

    private void lock(Call call, int out, long base, Runnable map) {
        if ((call.word(out + 2) & Lock.READONLY) == 0 && !ignores(call, base)) {
            try {
                map.run();
            } catch (D3dException e) {
                mapped.ignore(base, this);
                throw e;
            }
        }
    }

    private Image face(Call call) {
        return texture(call).layer(call.word(2), call.word(1));
    }

    /** Returns whether a lock is of something that was not made, and if so drops what is written to it. */
    private boolean ignores(Call call, long base) {
        if (objects.find(call.get(0)) instanceof ComObjects.Missing missing) {
            mapped.ignore(base, missing);
            return true;
        }
        return false;
    }

    /** A part of something that was not made is missing too. */
    private Object orMissing(Call call, Supplier<Object> part) {
        return objects.find(call.get(0)) instanceof ComObjects.Missing missing ? missing : part.get();
    }

    private void ifMade(Call call, Consumer<MipTexture> action) {
        if (objects.find(call.get(0)) instanceof MipTexture texture) {
            action.accept(texture);
        }
    }

    private MipTexture texture(Call call) {
        return objects.get(call.get(0), MipTexture.class);
    }

    private Image image(Call call, int argument) {
        return objects.get(call.get(argument), Image.class);
    }

    private static int point(Value pointer, int coordinate) {
        return pointer.isNull() ? 0 : pointer.target().get(coordinate).word();
    }

    static long imageBytes(Call call, int formatArgument) {
        return bytes(call, formatArgument, call.word(1), call.word(2), 1);
    }

    /** Bounds the size of a texture with all its levels, once its texels are widened. */
    private static long bytes(Call call, int formatArgument, int width, int height, int layers) {
        Format format = D3dValue.find(Format.values(), call.word(formatArgument));
        long bytes = 2L * (format == null ? 0 : Math.max(Integer.BYTES, format.blockBytes() / format.blockEdge()));
        for (int side : new int[] {width, height, layers}) {
            bytes *= Math.clamp(side, 0, Texture.MAX_SIZE);
        }
        return bytes;
    }

    private static Format format(Call call, int argument) {
        return Format.of(call.word(argument));
    }

    private static Pool pool(Call call, int argument) {
        return call.get(argument).named(Pool.values());
    }
}
