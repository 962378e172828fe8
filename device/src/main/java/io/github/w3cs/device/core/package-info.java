/**
 * The resources and values that the calls of every front end take. {@code Core}, {@code Settings}, {@code Streams},
 * {@code RenderTargets}, {@code Transfers} and {@code Queries} are what a front end is made of, and a program that only
 * makes calls needs none of them. Nothing here is thread-safe.
 */
@NullMarked
package io.github.w3cs.device.core;

import org.jspecify.annotations.NullMarked;
