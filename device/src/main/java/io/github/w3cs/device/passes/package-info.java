/**
 * What has been drawn into each surface, kept as a graph of the commands that did it. A frame is the part of the graph
 * that the back buffer depends on. Nothing is rendered until pixels of an earlier frame are needed.
 */
@NullMarked
package io.github.w3cs.device.passes;

import org.jspecify.annotations.NullMarked;
