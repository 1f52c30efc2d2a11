/** The world: entities, components, views, the hierarchy, globals and systems. Start at {@link dev.espalier.ecs.World}. */
@NullMarked
package dev.espalier.ecs;

import org.jspecify.annotations.NullMarked;
