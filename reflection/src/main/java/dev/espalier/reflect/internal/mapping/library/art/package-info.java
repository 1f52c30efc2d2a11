/** Names the textures, regions and drawables of libGDX, which is reached by name and need not be on the class path. */
@NullMarked
package dev.espalier.reflect.internal.mapping.library.art;

import org.jspecify.annotations.NullMarked;
