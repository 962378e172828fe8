/** Direct3D shader bytecode: the table of instructions, and reading and writing tokens and text. */
@NullMarked
package io.github.w3cs.render.syntax;

import org.jspecify.annotations.NullMarked;
