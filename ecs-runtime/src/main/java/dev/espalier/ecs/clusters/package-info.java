/** Named groups of entities that are saved, unloaded and loaded together, for streaming. */
@NullMarked
package dev.espalier.ecs.clusters;

import org.jspecify.annotations.NullMarked;
