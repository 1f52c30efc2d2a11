/** Works out which of a game's fields put a thing where the game draws it. */
@NullMarked
package dev.espalier.editor.panels.viewport.placement;

import org.jspecify.annotations.NullMarked;
