/** Helpers for schema kinds that the runtime and the editor share. */
@NullMarked
package dev.espalier.reflect.internal.kinds;

import org.jspecify.annotations.NullMarked;
