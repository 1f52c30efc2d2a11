/** Reads and walks value trees. */
@NullMarked
package dev.espalier.reflect.internal.tree;

import org.jspecify.annotations.NullMarked;
