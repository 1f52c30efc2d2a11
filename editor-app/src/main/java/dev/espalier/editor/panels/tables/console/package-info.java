/** The query console: a live table with completion, history, highlighting and edits of every match. */
@NullMarked
package dev.espalier.editor.panels.tables.console;

import org.jspecify.annotations.NullMarked;
