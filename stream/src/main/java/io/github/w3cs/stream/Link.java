package io.github.w3cs.stream;

/** The way to the other side. No method blocks, or calls back into the relay or receiver. */
@FunctionalInterface
public interface Link {
    /** Sends one whole message. Others may share the array, so never change it. */
    void send(Channel channel, byte[] message);

    /** {@return the bytes that were sent but have not left yet} */
    default long buffered() {
        return 0;
    }

    /** {@return the size of the largest message, which should be at least 256 bytes} */
    default int maxMessageBytes() {
        return Integer.MAX_VALUE;
    }

    /** {@return the size of the largest message on {@link Channel#FRAME}, where that is smaller than on the others} */
    default int maxDatagramBytes() {
        return maxMessageBytes();
    }

    /** {@return whether {@link Channel#FRAME} really is unordered and unreliable, so that parity can help} */
    default boolean mayLose() {
        return false;
    }

    /** {@return the share of lost packets to add parity for; a transport may know sooner than the receiver reports it} */
    default double loss(double reported) {
        return reported;
    }
}
