/** The plane geometry behind world transforms. */
@NullMarked
package dev.espalier.ecs.internal.level.geometry;

import org.jspecify.annotations.NullMarked;
