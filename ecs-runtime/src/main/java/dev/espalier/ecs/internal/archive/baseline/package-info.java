/** What a world remembers of the scenes that it loaded, so that it can tell what changed in them. */
@NullMarked
package dev.espalier.ecs.internal.archive.baseline;

import org.jspecify.annotations.NullMarked;
