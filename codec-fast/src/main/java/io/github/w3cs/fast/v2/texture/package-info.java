/** How version 2's encoder sends textures that change: what it derives each from, how, and on which channel. */
@NullMarked
package io.github.w3cs.fast.v2.texture;

import org.jspecify.annotations.NullMarked;
