/** Draws level files as PNG images, with no display and no JavaFX. */
@NullMarked
package dev.espalier.editor.panels.viewport.offscreen;

import org.jspecify.annotations.NullMarked;
