/** How an entity's kind is stored and indexed. */
@NullMarked
package dev.espalier.ecs.internal.feature.kinds;

import org.jspecify.annotations.NullMarked;
