/** Lets internal code get from a registry and its types to their catalog. */
@NullMarked
package dev.espalier.reflect.internal.catalog.front;

import org.jspecify.annotations.NullMarked;
