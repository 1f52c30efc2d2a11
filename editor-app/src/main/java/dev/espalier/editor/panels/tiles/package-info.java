/** Tile layers and integer grids in the editor: drawing them, the palette, and the tools that paint. */
@NullMarked
package dev.espalier.editor.panels.tiles;

import org.jspecify.annotations.NullMarked;
