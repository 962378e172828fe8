package io.github.w3cs.codec;

import io.github.w3cs.wire.Limits;

/** How to decode. Immutable: start from {@link #defaults} and change it with the {@code with} methods. */
public final class DecoderOptions {
    private Limits limits = Limits.DEFAULT;
    private BlobHash hash = BlobHash.STANDARD;
    private boolean recomputesIdentities;
    private BundleStore bundles = BundleStore.NONE;
    private Inspector inspector = Inspector.NONE;

    private DecoderOptions() {}

    /** {@return the default limits and the specification's hash, with no bundle store} */
    public static DecoderOptions defaults() {
        return new DecoderOptions();
    }

    /** {@return what is refused as too large} */
    public Limits limits() {
        return limits;
    }

    /** {@return these options with other limits} */
    public DecoderOptions withLimits(Limits value) {
        DecoderOptions copy = copy();
        copy.limits = value;
        return copy;
    }

    /** {@return the hash that blobs are verified with} */
    public BlobHash hash() {
        return hash;
    }

    /** {@return these options with another blob hash} */
    public DecoderOptions withHash(BlobHash value) {
        DecoderOptions copy = copy();
        copy.hash = value;
        return copy;
    }

    /** {@return whether a blob is known by its content alone, and the hashes that the stream states are ignored} */
    public boolean recomputesIdentities() {
        return recomputesIdentities;
    }

    /** {@return these options, set to import a capture whose blob hash is unknown; the CRCs are still checked} */
    public DecoderOptions withRecomputedIdentities(boolean value) {
        DecoderOptions copy = copy();
        copy.recomputesIdentities = value;
        return copy;
    }

    /** {@return where bundles are kept and references are looked up} */
    public BundleStore bundles() {
        return bundles;
    }

    /** {@return these options with a bundle store} */
    public DecoderOptions withBundles(BundleStore value) {
        DecoderOptions copy = copy();
        copy.bundles = value;
        return copy;
    }

    /** {@return who watches the messages and records} */
    public Inspector inspector() {
        return inspector;
    }

    /** {@return these options with an inspector} */
    public DecoderOptions withInspector(Inspector value) {
        DecoderOptions copy = copy();
        copy.inspector = value;
        return copy;
    }

    private DecoderOptions copy() {
        DecoderOptions copy = new DecoderOptions();
        copy.limits = limits;
        copy.hash = hash;
        copy.recomputesIdentities = recomputesIdentities;
        copy.bundles = bundles;
        copy.inspector = inspector;
        return copy;
    }
}
