package io.github.w3cs.proxy;

import io.github.w3cs.binding.Contents;
import io.github.w3cs.binding.Value;
import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.device.D3dException;
import io.github.w3cs.device.core.DeviceCaps;
import io.github.w3cs.device.core.Format;
import io.github.w3cs.device.core.Usage;
import io.github.w3cs.frame.Layers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Narrows the formats that the real Direct3D offers to those that the devices can record, so that a game picks a path that we can draw. */
final class Formats {
    private static final int D3D_OK = 0;
    private static final int NOT_AVAILABLE = D3dException.Result.NOTAVAILABLE.code();
    private static final int NO_AUTOMATIC_MIPS = 0x0876086F; // D3DOK_NOAUTOGEN
    private static final int MOST_FORMATS = 256;
    private static final int WORDS_OF_A_FORMAT = 4;

    // The layouts of struct format
    private static final int IN_ROWS = 0;
    private static final int IN_PLANES = 1;
    private static final int IN_ONE_PIECE = 2;

    // D3DRESOURCETYPE
    private static final int SURFACE = 1;
    private static final int VOLUME = 2;
    private static final int TEXTURE = 3;
    private static final int VOLUME_TEXTURE = 4;
    private static final int CUBE_TEXTURE = 5;

    private Formats() {}

    /** Returns how each format lies in memory, as {@code struct format} in the DLL. */
    static byte[] table() {
        ByteBuffer table = ByteBuffer.allocate(MOST_FORMATS * WORDS_OF_A_FORMAT * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        for (Format format : Format.values()) {
            table.putInt(format.id());
            if (format.hasHiddenBlocks()) {
                table.putInt(Contents.HIDDEN_BLOCK_EDGE)
                        .putInt(Contents.hiddenBlockBytes(format))
                        .putInt(IN_ONE_PIECE);
            } else {
                table.putInt(format.blockEdge())
                        .putInt(format.blockBytes())
                        .putInt(Contents.isPlanar(format) ? IN_PLANES : IN_ROWS);
            }
        }
        return table.array();
    }

    /** Returns the result of a {@code Check} method that the real Direct3D has passed. */
    static int check(String method, Value[] a) {
        return switch (method) {
            // A window's back buffer may leave its format unknown.
            case "CheckDeviceType" ->
                a[4].word() == 0 ? D3D_OK : checkFormat(Usage.RENDERTARGET, SURFACE, format(a[4]));
            case "CheckDeviceFormat" -> checkFormat(a[4].word(), a[5].word(), format(a[6]));
            case "CheckDeviceMultiSampleType" -> resultOf(hasSamples(format(a[3]), a[5].word()));
            case "CheckDepthStencilMatch" -> resultOf(format(a[4]) != null && format(a[5]) != null);
            case "CheckDeviceFormatConversion" -> resultOf(format(a[3]) != null && format(a[4]) != null);
            default -> throw new IllegalStateException("nothing answers " + method);
        };
    }

    private static boolean hasSamples(@Nullable Format format, int type) {
        // Type 0 is one sample, and type 1 leaves the number to the driver.
        return format != null && (type == 0 || DeviceCaps.checkMultiSampleType(format, type == 1 ? 4 : type));
    }

    private static int checkFormat(int usage, int type, @Nullable Format format) {
        if (type > CUBE_TEXTURE) {
            return D3D_OK; // buffers
        }
        if (format == null || !allows(usage & ~Usage.AUTOGENMIPMAP, type, format)) {
            return NOT_AVAILABLE;
        }
        // Games take a format with automatic levels for one that can be drawn into.
        boolean makesMips = (usage & Usage.AUTOGENMIPMAP) == 0
                || (allows(usage, type, format) && allows(Usage.RENDERTARGET, type, format));
        return makesMips ? D3D_OK : NO_AUTOMATIC_MIPS;
    }

    private static boolean allows(int usage, int type, Format format) {
        return switch (type) {
            case SURFACE -> DeviceCaps.checkSurfaceFormat(usage, format);
            case TEXTURE -> DeviceCaps.checkTextureFormat(usage, Layers.Shape.FLAT, format);
            case VOLUME, VOLUME_TEXTURE -> DeviceCaps.checkTextureFormat(usage, Layers.Shape.VOLUME, format);
            default -> DeviceCaps.checkTextureFormat(usage, Layers.Shape.CUBE, format);
        };
    }

    private static @Nullable Format format(Value id) {
        return D3dValue.find(Format.values(), id.word());
    }

    private static int resultOf(boolean isAvailable) {
        return isAvailable ? D3D_OK : NOT_AVAILABLE;
    }
}
