/** Talks to a game about the scenes that it loaded, for the editor and the command line alike. */
@NullMarked
package dev.espalier.editor.game.reload;

import org.jspecify.annotations.NullMarked;
