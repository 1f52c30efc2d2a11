/** The viewport's grid, and snapping to it. */
@NullMarked
package dev.espalier.editor.panels.viewport.grid;

import org.jspecify.annotations.NullMarked;
