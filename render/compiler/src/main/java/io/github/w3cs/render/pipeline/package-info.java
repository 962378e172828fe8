/**
 * The meaning of Direct3D state, worked out once for all executors. {@link io.github.w3cs.render.pipeline.Pipelines}
 * turns a draw into a shader program and a few small records.
 */
@NullMarked
package io.github.w3cs.render.pipeline;

import org.jspecify.annotations.NullMarked;
