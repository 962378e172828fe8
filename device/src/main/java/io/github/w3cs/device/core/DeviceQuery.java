package io.github.w3cs.device.core;

import io.github.w3cs.d3d.D3dValue;

/** {@code IDirect3DQuery9}. Nothing is rendered for it until its count is asked for. */
public interface DeviceQuery extends Resource {
    /** {@code D3DISSUE_END}. */
    int END = 1;

    /** {@code D3DISSUE_BEGIN}. */
    int BEGIN = 2;

    /** {@code D3DQUERYTYPE}. */
    enum Type implements D3dValue {
        /** Tells that the device has taken all that came before. */
        EVENT(8),
        /** Counts the samples that pass the depth and stencil tests. */
        OCCLUSION(9);

        private final int id;

        Type(int id) {
            this.id = id;
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public String d3dName() {
            return "D3DQUERYTYPE_" + name();
        }
    }

    /** {@return what it reports} */
    Type getType();

    /** {@return the size of its result in Direct3D: a {@code BOOL} or a {@code DWORD}} */
    default int getDataSize() {
        return Integer.BYTES;
    }

    /** {@return the id of its commands in frames} */
    int id();

    /** Begins a count, also again, or ends one. An event only ends, and a count that has not begun is 0. */
    void issue(int flags);

    /** {@return the count, or 1 for an event} It is never still on its way: a count is rendered before this returns. */
    long getData();
}
