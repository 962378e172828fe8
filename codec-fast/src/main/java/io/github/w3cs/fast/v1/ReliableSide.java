package io.github.w3cs.fast.v1;

import io.github.w3cs.fast.transport.Packer;

/** The parts of an encoder that a version 2 session shares with the version 1 frames in it. */
public record ReliableSide(
        Packer packer,
        ReliableWriter writer,
        DisplayWriter display,
        TextureTable textures,
        TexelWriter texels,
        ShaderWriter shaders) {}
