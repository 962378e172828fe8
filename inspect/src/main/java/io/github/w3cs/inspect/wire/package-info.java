/** Reads what a decoder tells its inspector. */
@NullMarked
package io.github.w3cs.inspect.wire;

import org.jspecify.annotations.NullMarked;
