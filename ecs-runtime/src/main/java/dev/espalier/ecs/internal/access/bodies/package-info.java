/** Keeps the Box2D bodies that components hold in step with the changes to their entities. */
@NullMarked
package dev.espalier.ecs.internal.access.bodies;

import org.jspecify.annotations.NullMarked;
