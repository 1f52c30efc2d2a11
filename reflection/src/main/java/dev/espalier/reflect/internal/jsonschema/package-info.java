/** JSON Schema for scenes that are written by hand. */
@NullMarked
package dev.espalier.reflect.internal.jsonschema;

import org.jspecify.annotations.NullMarked;
