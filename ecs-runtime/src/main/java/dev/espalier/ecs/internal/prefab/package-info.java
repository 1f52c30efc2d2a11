/** Prefabs as plain data: a template, an instance's changes to it, and the way from each to the other. */
@NullMarked
package dev.espalier.ecs.internal.prefab;

import org.jspecify.annotations.NullMarked;
