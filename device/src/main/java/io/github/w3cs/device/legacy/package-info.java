/**
 * DirectDraw, and Direct3D 1 to 7. Everything is lowered to the state of Direct3D 9. Start at {@link
 * io.github.w3cs.device.legacy.DirectDraw}, and use it from one thread at a time.
 */
@NullMarked
package io.github.w3cs.device.legacy;

import org.jspecify.annotations.NullMarked;
