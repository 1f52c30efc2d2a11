/** Saves a world as an archive, with a quick copy on the world's thread and the rest of the work on any other. */
@NullMarked
package dev.espalier.ecs.internal.archive.save;

import org.jspecify.annotations.NullMarked;
