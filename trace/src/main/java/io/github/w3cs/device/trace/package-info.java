/** Reads apitrace's recordings of Direct3D 8 and 9 as frames. Start at {@link io.github.w3cs.device.trace.TraceReader}. */
@NullMarked
package io.github.w3cs.device.trace;

import org.jspecify.annotations.NullMarked;
