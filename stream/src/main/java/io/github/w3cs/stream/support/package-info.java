/** Time, a cache and percentiles, for the project's own modules. */
@NullMarked
package io.github.w3cs.stream.support;

import org.jspecify.annotations.NullMarked;
