/** What a running game draws, placed in the viewport's coordinates, to paint and to pick. */
@NullMarked
package dev.espalier.editor.panels.viewport.picture;

import org.jspecify.annotations.NullMarked;
