/** Makes a renderer compile a bare shader, for the tools that check shaders. */
@NullMarked
package io.github.w3cs.render.probe;

import org.jspecify.annotations.NullMarked;
