/** Finds out how much work a frame is before any of it is drawn. */
@NullMarked
package io.github.w3cs.render.cost;

import org.jspecify.annotations.NullMarked;
