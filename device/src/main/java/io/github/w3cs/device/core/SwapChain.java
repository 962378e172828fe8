package io.github.w3cs.device.core;

/** A back buffer and the sink that its frames go to. Frames are numbered from 1. */
public interface SwapChain extends Resource {
    /** {@return what is drawn into} */
    Image getBackBuffer();

    /** {@return one of the back buffers, which are presented in their order} */
    Image getBackBuffer(int index);

    /** {@return what it was made or last reset with} */
    PresentParameters getPresentParameters();

    /** Copies the last picture that was presented to the corner of an A8R8G8B8 surface in system memory. */
    void getFrontBufferData(Image destination);
}
