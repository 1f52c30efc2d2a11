/** Reads everything that has a 2D position for the viewport, under the frame budget and in binary form. */
@NullMarked
package dev.espalier.ecs.internal.inspect.viewport;

import org.jspecify.annotations.NullMarked;
