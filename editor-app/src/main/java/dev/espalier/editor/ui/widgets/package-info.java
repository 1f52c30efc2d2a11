/** The controls and layout helpers that panels share. */
@NullMarked
package dev.espalier.editor.ui.widgets;

import org.jspecify.annotations.NullMarked;
