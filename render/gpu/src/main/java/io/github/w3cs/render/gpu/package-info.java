/** What the GL and WebGPU executors add to a renderer. */
@NullMarked
package io.github.w3cs.render.gpu;

import org.jspecify.annotations.NullMarked;
