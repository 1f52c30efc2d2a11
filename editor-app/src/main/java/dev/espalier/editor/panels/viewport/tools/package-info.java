/** The tools that select, move, reshape and link entities in the viewport. */
@NullMarked
package dev.espalier.editor.panels.viewport.tools;

import org.jspecify.annotations.NullMarked;
