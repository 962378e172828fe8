package io.github.w3cs.render;

/** What a renderer may lack. Everything else in Direct3D 9's fixed-function pipeline, it must have. */
public enum Feature {
    /** Points of any size but one pixel, and point sprites. */
    LARGE_POINTS,
    /** {@code D3DRS_WRAP0} and its kin: interpolating texture coordinates the short way round. */
    COORDINATE_WRAP,
    /** Anisotropic filtering with more than one tap. */
    ANISOTROPY,
    /** Reading textures and writing targets as sRGB. */
    SRGB,
    /** Vertex elements of the types after {@code UBYTE4}: 16-bit, 10-bit, normalized and binary16 numbers. */
    PACKED_VERTICES,
    /** Cube and volume textures. */
    LAYERED_TEXTURES,
    /** Drawing to surfaces, sampling, copying, loading and reading them, and running a frame in parts. */
    SURFACES,
    /** Up to four colour targets at once, each with its own format and write mask. */
    MULTIPLE_TARGETS,
    /** {@code D3DRS_MULTISAMPLEMASK}: drawing to some of a pixel's samples. */
    SAMPLE_MASKS,
    /** Copying and reading depth that has several samples a pixel. */
    MULTISAMPLED_DEPTH_READS,
    /** Reporting on queries. They change no pixel, so a renderer without this skips them. */
    QUERIES,
    /** Counting the samples of an occlusion query. Without this a count is 1 if any sample passed. */
    EXACT_OCCLUSION,
    /** Samplers that read {@linkplain io.github.w3cs.frame.DepthSampling depth}. */
    DEPTH_TEXTURES,
    /** Drawing all {@linkplain io.github.w3cs.frame.Instancing instances} at once. Without this each is a draw. */
    INSTANCING,
    /** Covering as many of a pixel's samples as its alpha says. */
    ALPHA_TO_COVERAGE
}
