/** Serves a libGDX application as a world of its own. This package and those below are loaded against the game's libGDX. */
@NullMarked
package dev.espalier.inspector.internal.gdx;

import org.jspecify.annotations.NullMarked;
