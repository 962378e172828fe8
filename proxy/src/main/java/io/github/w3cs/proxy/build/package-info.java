/** Builds the DLLs. Maven runs it, and a game needs none of it. */
@NullMarked
package io.github.w3cs.proxy.build;

import org.jspecify.annotations.NullMarked;
