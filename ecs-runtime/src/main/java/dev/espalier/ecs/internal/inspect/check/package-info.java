/** Finds the problems of a world as it is now. */
@NullMarked
package dev.espalier.ecs.internal.inspect.check;

import org.jspecify.annotations.NullMarked;
