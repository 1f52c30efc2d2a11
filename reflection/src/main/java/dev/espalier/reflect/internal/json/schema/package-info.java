/** JSON Schema for scenes that are written by hand. */
@NullMarked
package dev.espalier.reflect.internal.json.schema;

import org.jspecify.annotations.NullMarked;
