/** Values: components as plain, immutable data, and the paths that point into them. */
@NullMarked
package dev.espalier.reflect.value;

import org.jspecify.annotations.NullMarked;
