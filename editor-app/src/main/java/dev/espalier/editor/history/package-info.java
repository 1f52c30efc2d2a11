/** Undo and redo, through inverse patches. */
@NullMarked
package dev.espalier.editor.history;

import org.jspecify.annotations.NullMarked;
