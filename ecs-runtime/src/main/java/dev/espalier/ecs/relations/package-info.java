/** Relations between entities and types: start at {@link dev.espalier.ecs.relations.Relations#of}. */
@NullMarked
package dev.espalier.ecs.relations;

import org.jspecify.annotations.NullMarked;
