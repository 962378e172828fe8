/** A frame's content in the formats of other tools. */
@NullMarked
package io.github.w3cs.inspect.export;

import org.jspecify.annotations.NullMarked;
