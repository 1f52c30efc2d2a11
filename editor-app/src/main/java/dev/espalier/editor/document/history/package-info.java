/** Undo and redo, through inverse patches. */
@NullMarked
package dev.espalier.editor.document.history;

import org.jspecify.annotations.NullMarked;
