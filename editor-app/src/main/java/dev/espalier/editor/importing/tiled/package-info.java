/** Tiled's maps, tilesets and templates, in XML and in JSON. */
@NullMarked
package dev.espalier.editor.importing.tiled;

import org.jspecify.annotations.NullMarked;
