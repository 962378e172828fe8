package io.github.w3cs.device.core;

/** A back buffer and the sink that its frames go to. Frames are numbered from 1. */
public interface SwapChain extends Resource {
    /**
     * {@code D3DDISPLAYMODE}. The refresh rate is left out, since the sink decides how often frames are taken.
     *
     * @param width the width of the screen
     * @param height the height of the screen
     * @param format its format, which has no alpha
     */
    record DisplayMode(int width, int height, Format format) {}

    /** {@return the mode of a screen that the back buffer fills} */
    default DisplayMode getDisplayMode() {
        PresentParameters parameters = getPresentParameters();
        Format format = switch (parameters.format()) {
            case A8R8G8B8 -> Format.X8R8G8B8;
            case A1R5G5B5 -> Format.X1R5G5B5;
            default -> parameters.format();
        };
        return new DisplayMode(parameters.width(), parameters.height(), format);
    }

    /** {@return what is drawn into} */
    Image getBackBuffer();

    /** {@return one of the back buffers, which are presented in their order} */
    Image getBackBuffer(int index);

    /** {@return what it was made or last reset with} */
    PresentParameters getPresentParameters();

    /** Copies the last picture that was presented to the corner of an A8R8G8B8 surface in system memory. */
    void getFrontBufferData(Image destination);
}
