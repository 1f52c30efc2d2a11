/** A libGDX game's real pixels, what drew each of them, and the draw calls of its frame. */
@NullMarked
package dev.espalier.editor.panels.game;

import org.jspecify.annotations.NullMarked;
