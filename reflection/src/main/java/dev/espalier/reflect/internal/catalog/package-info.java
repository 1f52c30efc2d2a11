/** Reads Java types and their annotations into models and type descriptions. */
@NullMarked
package dev.espalier.reflect.internal.catalog;

import org.jspecify.annotations.NullMarked;
