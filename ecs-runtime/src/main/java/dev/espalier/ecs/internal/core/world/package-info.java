/** Espalier's own world, as an implementation of WorldAccess. */
@NullMarked
package dev.espalier.ecs.internal.core.world;

import org.jspecify.annotations.NullMarked;
