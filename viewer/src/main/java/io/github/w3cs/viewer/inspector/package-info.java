/** Answers the inspector's page. */
@NullMarked
package io.github.w3cs.viewer.inspector;

import org.jspecify.annotations.NullMarked;
