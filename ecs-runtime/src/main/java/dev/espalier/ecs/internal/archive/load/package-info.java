/** From an archive into a world, whole or not at all. */
@NullMarked
package dev.espalier.ecs.internal.archive.load;

import org.jspecify.annotations.NullMarked;
