/** The viewport panel, its toolbar, its commands and its input. */
@NullMarked
package dev.espalier.editor.panels.viewport;

import org.jspecify.annotations.NullMarked;
