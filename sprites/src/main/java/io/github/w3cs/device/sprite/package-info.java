/** Sprites, text and screen coordinates on the DirectX 5 device. */
@NullMarked
package io.github.w3cs.device.sprite;

import org.jspecify.annotations.NullMarked;
