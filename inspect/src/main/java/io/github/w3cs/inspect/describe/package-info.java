/** Commands, state, shaders and textures, in words and pictures that people can read. */
@NullMarked
package io.github.w3cs.inspect.describe;

import org.jspecify.annotations.NullMarked;
