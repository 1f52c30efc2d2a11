/** Reads and writes JSON text. */
@NullMarked
package dev.espalier.reflect.internal.json;

import org.jspecify.annotations.NullMarked;
