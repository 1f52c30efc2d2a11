/** Starts the game on a scene, and transfers changes between the scene and the game. */
@NullMarked
package dev.espalier.editor.game.play;

import org.jspecify.annotations.NullMarked;
