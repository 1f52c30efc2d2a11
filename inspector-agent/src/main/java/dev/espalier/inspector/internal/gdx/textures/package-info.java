/** Reads the pixels of a game's textures, and notices when they change. */
@NullMarked
package dev.espalier.inspector.internal.gdx.textures;

import org.jspecify.annotations.NullMarked;
