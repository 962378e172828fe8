/** Draws parts and variants of a frame, through nothing but the renderer SPI. */
@NullMarked
package io.github.w3cs.inspect.replay;

import org.jspecify.annotations.NullMarked;
