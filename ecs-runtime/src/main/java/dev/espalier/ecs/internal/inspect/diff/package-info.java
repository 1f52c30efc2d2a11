/** Compares two archives by entity and field. */
@NullMarked
package dev.espalier.ecs.internal.inspect.diff;

import org.jspecify.annotations.NullMarked;
