/** How much memory frames hold, for the queues that bound it. */
@NullMarked
package io.github.w3cs.render.memory;

import org.jspecify.annotations.NullMarked;
