/** The files that a level names: where they are, and reading them. */
@NullMarked
package dev.espalier.ecs.internal.level.assets;

import org.jspecify.annotations.NullMarked;
