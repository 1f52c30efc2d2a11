/** New, open, save, graft and close. */
@NullMarked
package dev.espalier.editor.files;

import org.jspecify.annotations.NullMarked;
