/** The tileset editor: the sheet, and a page each for slicing, terrains, collision, properties and animation. */
@NullMarked
package dev.espalier.editor.panels.tileset;

import org.jspecify.annotations.NullMarked;
