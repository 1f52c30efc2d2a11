/** Compares and merges scenes as they are written, with neither a game's classes nor the prefab files. */
@NullMarked
package dev.espalier.ecs.internal.merge;

import org.jspecify.annotations.NullMarked;
