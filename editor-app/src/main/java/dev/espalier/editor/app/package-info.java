/** The editor's window and its launcher. */
@NullMarked
package dev.espalier.editor.app;

import org.jspecify.annotations.NullMarked;
