/** Our own world, seen through WorldAccess. */
@NullMarked
package dev.espalier.ecs.internal.local;

import org.jspecify.annotations.NullMarked;
