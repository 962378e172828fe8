/** The frame inspector: which draw made a pixel, with what state, and at what cost. */
@NullMarked
package io.github.w3cs.inspect;

import org.jspecify.annotations.NullMarked;
