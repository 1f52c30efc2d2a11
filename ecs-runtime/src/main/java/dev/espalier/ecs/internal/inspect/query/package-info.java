/** Query text: parsed into terms, bound to a world's pools, and run a slice per frame. */
@NullMarked
package dev.espalier.ecs.internal.inspect.query;

import org.jspecify.annotations.NullMarked;
