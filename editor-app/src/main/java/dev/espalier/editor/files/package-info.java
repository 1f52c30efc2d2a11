/** Creating, opening, saving, grafting and closing documents. */
@NullMarked
package dev.espalier.editor.files;

import org.jspecify.annotations.NullMarked;
