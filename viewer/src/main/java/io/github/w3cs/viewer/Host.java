package io.github.w3cs.viewer;

import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Uint8Array;

/** What the worker's JavaScript does for the viewer. */
public interface Host extends JSObject {
    /** Returns the device's memory in GiB, or 0 if the browser does not tell. */
    double memory();

    /** Sends a message to the relay on a channel. */
    void send(int channel, Uint8Array message);

    /** Asks for a call of {@link Viewer#draw} at the display's next refresh. */
    void frameReady();

    /** Gives the cursor's image as RGBA. */
    void cursor(Uint8Array pixels, int width, int height, int hotX, int hotY, boolean visible);

    /** Offers a verified bundle for later visits. */
    void keepBundle(String digest, Uint8Array records);

    /** Asks for a call of {@link Viewer#supplyBundle}. */
    void needBundle(String digest);

    /** Tells of damage that the stream has got past. */
    void warn(String cause);

    /** Tells that the live session is over. */
    void failed(String cause);
}
