/** Browses, edits and calls any of a running game's objects, by reflection and one level at a time. */
@NullMarked
package dev.espalier.ecs.internal.inspect.objects;

import org.jspecify.annotations.NullMarked;
