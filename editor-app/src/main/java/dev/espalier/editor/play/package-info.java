/** The live loop: starts the game on a scene, and carries changes between the two. */
@NullMarked
package dev.espalier.editor.play;

import org.jspecify.annotations.NullMarked;
