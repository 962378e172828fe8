/**
 * Works out how far each number of a frame may be off before the picture shows it. Encoders take the result as budgets
 * and know nothing of the reasons. Start at {@link io.github.w3cs.fidelity.Analysis}.
 *
 * <p>Each bound is an allowed effect divided by a <em>gain</em>: the most that the picture changes for a change of one
 * in the number. Where the picture can jump, as at the edge of a point-sampled texel, or where the effect is not known,
 * the gain is infinite and the number stays exact.
 */
@NullMarked
package io.github.w3cs.fidelity;

import org.jspecify.annotations.NullMarked;
