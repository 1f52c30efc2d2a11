/** Exports every row of a query from a world. */
@NullMarked
package dev.espalier.editor.panels.tables.export;

import org.jspecify.annotations.NullMarked;
