package io.github.w3cs.device.core;

/** Something that a device made. What is bound stays usable by draws after its release, as under COM. */
public interface Resource {
    /** {@return where it lives} */
    Pool pool();

    /** {@return its {@link Usage} bits} */
    int usage();

    /** {@return the priority before this one} Only a MANAGED resource keeps it, and nothing is ever evicted by it. */
    int setPriority(int priority);

    /** {@return the priority that was set} */
    int getPriority();

    /** Gives it up. A second call does nothing, and nor does one on what the device holds. */
    void release();

    /** {@return whether it is the device's own swap chain, a back buffer or the automatic depth surface} */
    boolean isHeldByDevice();
}
