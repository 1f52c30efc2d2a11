/** Reads image headers, for the importers and the views. */
@NullMarked
package dev.espalier.editor.images;

import org.jspecify.annotations.NullMarked;
