/** Carries changes between a scene's file and the worlds that loaded it. */
@NullMarked
package dev.espalier.ecs.internal.inspect.reload;

import org.jspecify.annotations.NullMarked;
