/** Base classes for components that hold several values of one type. */
@NullMarked
package dev.espalier.ecs.arrays;

import org.jspecify.annotations.NullMarked;
