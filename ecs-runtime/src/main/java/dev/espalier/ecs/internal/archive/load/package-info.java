/** Loads an archive into a world, either completely or not at all. */
@NullMarked
package dev.espalier.ecs.internal.archive.load;

import org.jspecify.annotations.NullMarked;
