/** Disabling entities and components, so that views skip them while their data stays. */
@NullMarked
package dev.espalier.ecs.toggle;

import org.jspecify.annotations.NullMarked;
