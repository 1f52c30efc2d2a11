/** Sets of slots by key, for features that look entities up by a component's content. */
@NullMarked
package dev.espalier.ecs.internal.core.index;

import org.jspecify.annotations.NullMarked;
