/** What the command line prints and the page shows, as JSON. */
@NullMarked
package io.github.w3cs.inspect.report;

import org.jspecify.annotations.NullMarked;
