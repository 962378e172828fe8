/** The rate control of a transport that leaves it to the relay. */
@NullMarked
package io.github.w3cs.stream.pace;

import org.jspecify.annotations.NullMarked;
