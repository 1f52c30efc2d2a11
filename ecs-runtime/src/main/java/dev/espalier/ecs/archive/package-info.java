/** Saves worlds as packs and scenes, and loads them. Start at {@link dev.espalier.ecs.archive.Archives}. */
@NullMarked
package dev.espalier.ecs.archive;

import org.jspecify.annotations.NullMarked;
