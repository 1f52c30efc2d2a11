/** Blueprints, which stamp out entities, and prefabs, whose instances keep following them. */
@NullMarked
package dev.espalier.ecs.prefabs;

import org.jspecify.annotations.NullMarked;
