/** The way from a world to the libGDX application around it, which only an agent can reach. */
@NullMarked
package dev.espalier.ecs.internal.inspect.game;

import org.jspecify.annotations.NullMarked;
