/** Reduces frames to what every graphics API draws alike: indexed triangle lists from two buffers. */
@NullMarked
package io.github.w3cs.render.gpu.plan;

import org.jspecify.annotations.NullMarked;
