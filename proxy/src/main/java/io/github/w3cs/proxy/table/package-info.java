/** The table of Direct3D's methods, which says how the DLLs write each call and how the JVM reads it. */
@NullMarked
package io.github.w3cs.proxy.table;

import org.jspecify.annotations.NullMarked;
