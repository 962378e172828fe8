/** Makes the content pack of a capture. */
@NullMarked
package io.github.w3cs.stream.packing;

import org.jspecify.annotations.NullMarked;
