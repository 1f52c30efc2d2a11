/** Reads other editors' levels as scenes. */
@NullMarked
package dev.espalier.editor.importing;

import org.jspecify.annotations.NullMarked;
