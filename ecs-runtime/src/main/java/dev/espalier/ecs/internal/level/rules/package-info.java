/** Works out automatic tiles from painted values, by terrain sets and by rules. */
@NullMarked
package dev.espalier.ecs.internal.level.rules;

import org.jspecify.annotations.NullMarked;
