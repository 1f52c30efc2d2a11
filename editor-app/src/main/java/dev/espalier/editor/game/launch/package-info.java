/** Starts games, samples and schema exports, each in a JVM of its own. */
@NullMarked
package dev.espalier.editor.game.launch;

import org.jspecify.annotations.NullMarked;
