/** From a world to an archive: a quick copy on the world's thread, and the rest on any other. */
@NullMarked
package dev.espalier.ecs.internal.archive.save;

import org.jspecify.annotations.NullMarked;
