/** Starts a Windows game with the proxy DLLs, gives it a display and a sound sink, and leaves nothing behind. */
@NullMarked
package io.github.w3cs.host;

import org.jspecify.annotations.NullMarked;
