/** The list of pools, and live tables of a pool or a query. */
@NullMarked
package dev.espalier.editor.panels.tables;

import org.jspecify.annotations.NullMarked;
