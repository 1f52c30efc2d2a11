/** Reads, checks and writes the bodies of libGDX's Box2D, which is reached by name and need not be on the class path. */
@NullMarked
package dev.espalier.reflect.internal.mapping.library.box2d;

import org.jspecify.annotations.NullMarked;
