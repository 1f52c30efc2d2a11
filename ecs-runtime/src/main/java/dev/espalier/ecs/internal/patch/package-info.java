/** Applies patches atomically to any WorldAccess. */
@NullMarked
package dev.espalier.ecs.internal.patch;

import org.jspecify.annotations.NullMarked;
