/**
 * The one shader representation. Fixed function and shader bytecode lower to it, and every executor consumes it.
 *
 * <p>A {@link io.github.w3cs.render.ir.Shader} is a list of instructions over scalar 32-bit floats in single-assignment
 * form. Swizzles, write masks and modifiers are gone by the time a shader exists, so an executor has few cases.
 */
@NullMarked
package io.github.w3cs.render.ir;

import org.jspecify.annotations.NullMarked;
