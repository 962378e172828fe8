/** What happens to vertices on the CPU, for the executors and the device. */
@NullMarked
package io.github.w3cs.render.geometry;

import org.jspecify.annotations.NullMarked;
