/** Reads other editors' levels as scenes. */
@NullMarked
package dev.espalier.editor.scene;

import org.jspecify.annotations.NullMarked;
