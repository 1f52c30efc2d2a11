/** Compares and merges scenes as they are written, without a game's classes. */
@NullMarked
package dev.espalier.ecs.internal.merge;

import org.jspecify.annotations.NullMarked;
