/** Checking and measuring a world, and handles that fit an int. */
@NullMarked
package dev.espalier.ecs.diagnostics;

import org.jspecify.annotations.NullMarked;
