/** Edits the text of Tiled's files, in XML and in JSON, and keeps every byte that an edit does not concern. */
@NullMarked
package dev.espalier.editor.scene.tiled.document;

import org.jspecify.annotations.NullMarked;
