/** Changes to a world as data, for {@code World.apply}. */
@NullMarked
package dev.espalier.ecs.patch;

import org.jspecify.annotations.NullMarked;
