/** The parts of the inspect verb. */
@NullMarked
package io.github.w3cs.cli.inspect;

import org.jspecify.annotations.NullMarked;
