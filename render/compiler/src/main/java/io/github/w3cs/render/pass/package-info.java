/**
 * For those who write an executor: {@link io.github.w3cs.render.pass.PassRenderer} reduces all that a frame can do to
 * clears, draws and plain transfers.
 */
@NullMarked
package io.github.w3cs.render.pass;

import org.jspecify.annotations.NullMarked;
