/** What an agent, which has its own copy of every class, uses to reach the game's copy of the runtime. */
@NullMarked
package dev.espalier.ecs.internal.bridge;

import org.jspecify.annotations.NullMarked;
