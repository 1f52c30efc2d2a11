/** The look that the whole editor shares. */
@NullMarked
package dev.espalier.editor.theme;

import org.jspecify.annotations.NullMarked;
