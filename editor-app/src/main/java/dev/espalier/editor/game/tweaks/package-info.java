/** Tweaks: the edits in a running game that no scene can hold, kept for its next launch or copied as code. */
@NullMarked
package dev.espalier.editor.game.tweaks;

import org.jspecify.annotations.NullMarked;
