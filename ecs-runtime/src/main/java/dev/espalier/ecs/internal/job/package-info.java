/** Work that is split between the game's thread and another. */
@NullMarked
package dev.espalier.ecs.internal.job;

import org.jspecify.annotations.NullMarked;
