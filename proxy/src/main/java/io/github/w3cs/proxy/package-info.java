/** Takes a running Windows game's Direct3D calls as frames. Start at {@link io.github.w3cs.proxy.GameProxy}. */
@NullMarked
package io.github.w3cs.proxy;

import org.jspecify.annotations.NullMarked;
