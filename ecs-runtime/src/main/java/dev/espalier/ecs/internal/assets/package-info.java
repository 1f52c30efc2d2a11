/** The files that a level names: where they are, and reading them. */
@NullMarked
package dev.espalier.ecs.internal.assets;

import org.jspecify.annotations.NullMarked;
