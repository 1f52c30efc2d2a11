/** The editor's window and its launcher. */
@NullMarked
package dev.espalier.editor.shell.app;

import org.jspecify.annotations.NullMarked;
