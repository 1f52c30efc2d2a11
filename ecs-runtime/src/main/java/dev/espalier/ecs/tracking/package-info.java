/** Finding out what changed, and when. */
@NullMarked
package dev.espalier.ecs.tracking;

import org.jspecify.annotations.NullMarked;
