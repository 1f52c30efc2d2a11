/** Creating, opening, saving, grafting and closing documents. */
@NullMarked
package dev.espalier.editor.document.files;

import org.jspecify.annotations.NullMarked;
