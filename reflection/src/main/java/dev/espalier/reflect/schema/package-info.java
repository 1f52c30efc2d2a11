/** Schemas: types as plain, immutable data, which need no class. */
@NullMarked
package dev.espalier.reflect.schema;

import org.jspecify.annotations.NullMarked;
