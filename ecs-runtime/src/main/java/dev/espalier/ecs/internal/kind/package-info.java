/** How an entity's kind is stored and indexed. */
@NullMarked
package dev.espalier.ecs.internal.kind;

import org.jspecify.annotations.NullMarked;
