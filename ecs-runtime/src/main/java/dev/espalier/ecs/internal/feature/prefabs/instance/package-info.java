/** Prefab instances in a world: listing, reverting and applying their overrides, and making them follow their prefab. */
@NullMarked
package dev.espalier.ecs.internal.feature.prefabs.instance;

import org.jspecify.annotations.NullMarked;
