/** Helpers for value trees: walks, handles, sizes and name suggestions. */
@NullMarked
package dev.espalier.reflect.internal.values;

import org.jspecify.annotations.NullMarked;
