/** The levels of a world: where they lie, their pictures, and the actions that make, move and delete them. */
@NullMarked
package dev.espalier.editor.panels.levels;

import org.jspecify.annotations.NullMarked;
