/** Imports Tiled's maps, tilesets and templates, from XML and from JSON. */
@NullMarked
package dev.espalier.editor.scene.tiled;

import org.jspecify.annotations.NullMarked;
