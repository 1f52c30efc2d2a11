/** Using the game's OpenGL context without leaving a trace in its state. */
@NullMarked
package dev.espalier.inspector.internal.gdx.gl;

import org.jspecify.annotations.NullMarked;
