/** The one binding from named Direct3D calls to the devices. Start at {@link io.github.w3cs.binding.Binding}. */
@NullMarked
package io.github.w3cs.binding;

import org.jspecify.annotations.NullMarked;
