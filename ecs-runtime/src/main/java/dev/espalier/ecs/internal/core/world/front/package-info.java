/** Lets the optional features get from the public classes to their internals, and back. */
@NullMarked
package dev.espalier.ecs.internal.core.world.front;

import org.jspecify.annotations.NullMarked;
