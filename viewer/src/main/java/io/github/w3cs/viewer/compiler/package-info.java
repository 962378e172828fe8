/** What runs inside TeaVM while it compiles the viewer. */
@NullMarked
package io.github.w3cs.viewer.compiler;

import org.jspecify.annotations.NullMarked;
