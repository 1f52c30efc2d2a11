/** Shows a place in the source of a game, and opens it in an IDE. */
@NullMarked
package dev.espalier.editor.panels.source;

import org.jspecify.annotations.NullMarked;
