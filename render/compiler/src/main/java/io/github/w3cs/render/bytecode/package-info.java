/** Assembles Direct3D shaders of Shader Models 1 to 3. Start at {@link io.github.w3cs.render.bytecode.Assembler}. */
@NullMarked
package io.github.w3cs.render.bytecode;

import org.jspecify.annotations.NullMarked;
