/** Transfer curves and filters, written once in the shader IR. */
@NullMarked
package io.github.w3cs.render.color;

import org.jspecify.annotations.NullMarked;
