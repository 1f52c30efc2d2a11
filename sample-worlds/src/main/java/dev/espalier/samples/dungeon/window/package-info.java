/** The dungeon's window. The game thread hands it a copy of what to draw, and it never touches the world. */
@NullMarked
package dev.espalier.samples.dungeon.window;

import org.jspecify.annotations.NullMarked;
