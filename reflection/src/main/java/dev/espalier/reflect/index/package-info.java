/** The annotation processor that indexes component types. */
@NullMarked
package dev.espalier.reflect.index;

import org.jspecify.annotations.NullMarked;
