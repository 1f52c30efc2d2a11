/** Helpers for schema kinds that the runtime and the editor share. */
@NullMarked
package dev.espalier.reflect.internal.values.kinds;

import org.jspecify.annotations.NullMarked;
