/** Automatic tiles for a map that changes while the game runs. */
@NullMarked
package dev.espalier.ecs.autotile;

import org.jspecify.annotations.NullMarked;
