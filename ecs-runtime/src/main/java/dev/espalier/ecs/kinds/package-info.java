/** Entity kinds, and entities typed by a declared set of components. */
@NullMarked
package dev.espalier.ecs.kinds;

import org.jspecify.annotations.NullMarked;
