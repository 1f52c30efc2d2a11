/** Code that runs when a component is added, replaced or removed. */
@NullMarked
package dev.espalier.ecs.hooks;

import org.jspecify.annotations.NullMarked;
