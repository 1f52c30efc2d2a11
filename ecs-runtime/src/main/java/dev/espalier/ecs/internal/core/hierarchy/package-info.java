/** The hierarchy and its names. An entity that uses neither costs nothing here. */
@NullMarked
package dev.espalier.ecs.internal.core.hierarchy;

import org.jspecify.annotations.NullMarked;
