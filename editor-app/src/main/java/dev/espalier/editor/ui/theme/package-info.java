/** The look that the whole editor shares. */
@NullMarked
package dev.espalier.editor.ui.theme;

import org.jspecify.annotations.NullMarked;
