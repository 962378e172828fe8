/** Plays a stream in a file, in any order of frames and past any damage. */
@NullMarked
package io.github.w3cs.viewer.file;

import org.jspecify.annotations.NullMarked;
