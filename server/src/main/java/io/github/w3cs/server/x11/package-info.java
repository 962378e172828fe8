/** A connection to an X server, through Xlib. */
@NullMarked
package io.github.w3cs.server.x11;

import org.jspecify.annotations.NullMarked;
