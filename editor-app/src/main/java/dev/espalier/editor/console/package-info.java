/** The query console: a live table with completion, history, highlighting and edits of every match. */
@NullMarked
package dev.espalier.editor.console;

import org.jspecify.annotations.NullMarked;
