/** Support for the classes of game libraries. They are matched by name, so none is needed on the class path. */
@NullMarked
package dev.espalier.reflect.internal.mapping.library;

import org.jspecify.annotations.NullMarked;
