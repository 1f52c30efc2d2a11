/** Prefabs as plain data: a template, an instance's changes to it, and the conversions between them. */
@NullMarked
package dev.espalier.ecs.internal.feature.prefabs;

import org.jspecify.annotations.NullMarked;
