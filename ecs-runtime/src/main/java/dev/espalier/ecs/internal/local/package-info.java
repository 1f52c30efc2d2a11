/** Espalier's own world, as an implementation of WorldAccess. */
@NullMarked
package dev.espalier.ecs.internal.local;

import org.jspecify.annotations.NullMarked;
