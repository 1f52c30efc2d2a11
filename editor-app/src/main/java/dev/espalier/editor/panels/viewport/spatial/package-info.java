/** Draws and edits the fields that are points, paths, areas and radii. */
@NullMarked
package dev.espalier.editor.panels.viewport.spatial;

import org.jspecify.annotations.NullMarked;
