/** Keeps a libGDX application's picture, input and timers in order while it does not run. */
@NullMarked
package dev.espalier.inspector.internal.gdx.pause;

import org.jspecify.annotations.NullMarked;
