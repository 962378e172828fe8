package io.github.w3cs.server.rtc;

import dev.onvoid.webrtc.RTCRtpTransceiver;
import dev.onvoid.webrtc.media.video.I420Buffer;
import dev.onvoid.webrtc.media.video.NativeI420Buffer;
import java.lang.reflect.Field;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The habits of webrtc-java's native objects. */
final class Natives {
    private static final @Nullable Field HANDLE = handleField();

    private Natives() {}

    /** Drops our reference to an object. The library does so, and then throws if libwebrtc still holds one of its own. */
    static void release(Runnable dispose) {
        try {
            dispose.run();
        } catch (Error e) {
            if (e.getClass() != Error.class) {
                throw e;
            }
        }
    }

    /**
     * Returns what drops the library's reference to a peer connection or a transceiver. It takes one and has no call to
     * drop it, which loses 160 kB with each peer. A frame buffer's {@code release} drops a reference to any counted
     * object, so a buffer is given the handle.
     */
    static Runnable releaserOf(Object counted) {
        if (HANDLE == null) {
            return () -> {};
        }
        I420Buffer holder = NativeI420Buffer.allocate(2, 2);
        holder.release();
        try {
            HANDLE.setLong(holder, HANDLE.getLong(counted));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was made accessible", e);
        }
        return () -> holder.release(); // a method reference would link to the library's internal package
    }

    /** Returns null on the module path, unless the library is opened to this module. */
    private static @Nullable Field handleField() {
        return Stream.of(RTCRtpTransceiver.class.getSuperclass().getDeclaredFields())
                .filter(field -> field.getName().equals("nativeHandle") && field.trySetAccessible())
                .findFirst()
                .orElse(null);
    }
}
