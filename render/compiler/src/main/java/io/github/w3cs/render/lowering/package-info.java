/** Lowers shader bytecode to the IR. Start at {@link io.github.w3cs.render.lowering.BytecodeLowering}. */
@NullMarked
package io.github.w3cs.render.lowering;

import org.jspecify.annotations.NullMarked;
