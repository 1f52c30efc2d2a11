/** Reads the real pixels of a libGDX window, and reduces and encodes them off the game's thread. */
@NullMarked
package dev.espalier.inspector.internal.gdx.pixels;

import org.jspecify.annotations.NullMarked;
