/** What the optional features use to get from the public classes to their insides, and back. */
@NullMarked
package dev.espalier.ecs.internal.front;

import org.jspecify.annotations.NullMarked;
