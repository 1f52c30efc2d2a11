/** The editor's window, and the way into it. */
@NullMarked
package dev.espalier.editor.app;

import org.jspecify.annotations.NullMarked;
