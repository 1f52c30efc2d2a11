/** Finds the entities that a view matches, a page at a time, from the presence bitmaps. */
@NullMarked
package dev.espalier.ecs.internal.core.scan;

import org.jspecify.annotations.NullMarked;
