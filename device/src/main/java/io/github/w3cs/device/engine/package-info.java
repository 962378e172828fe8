/** What the front ends of all versions are built on: their state, their resources, and what they draw into. */
@NullMarked
package io.github.w3cs.device.engine;

import org.jspecify.annotations.NullMarked;
