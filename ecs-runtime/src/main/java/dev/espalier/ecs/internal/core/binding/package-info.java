/** How a pool's raw components become values and back, with a class or without one. */
@NullMarked
package dev.espalier.ecs.internal.core.binding;

import org.jspecify.annotations.NullMarked;
