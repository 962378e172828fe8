/** Prints programs as GLSL. */
@NullMarked
package io.github.w3cs.render.gl.glsl;

import org.jspecify.annotations.NullMarked;
