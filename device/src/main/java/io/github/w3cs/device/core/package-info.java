/** The resources that the devices of all versions make, and the values that their calls take. */
@NullMarked
package io.github.w3cs.device.core;

import org.jspecify.annotations.NullMarked;
