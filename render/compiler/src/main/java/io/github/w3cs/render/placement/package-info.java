/** Tells the codec's analysis, by the shader IR, where a vertex shader puts its vertices. */
@NullMarked
package io.github.w3cs.render.placement;

import org.jspecify.annotations.NullMarked;
